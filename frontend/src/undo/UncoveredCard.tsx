import { useState } from "react";
import { useTranslation } from "react-i18next";
import { Chats } from "@/bridge";
import type { Choice, Request } from "@/bridge/generated/approval";
import { Button, ErrorNotice } from "@/ui";
import { GapList } from "./GapList";

/** The body and buttons of an approval of kind uncovered. */
export function UncoveredCard({ chatId, request }: { chatId: string; request: Request }) {
  const { t } = useTranslation("undo");
  const [error, setError] = useState<unknown>();
  const { files = [], total = 0 } = request.uncovered ?? {};
  const only = total === 1 ? files[0]?.path : undefined;
  const answer = (choice: Choice) => Chats.Answer(chatId, request.id, { choice }).catch(setError);
  return (
    <div className="flex min-h-0 flex-col gap-3">
      <div>
        <p className="font-medium wrap-anywhere">
          {only
            ? t("uncovered.title", { name: only === "." ? request.subject : only })
            : t("uncovered.titleMany", { count: total, name: request.subject })}
        </p>
        <p className="text-ink-soft">{t("uncovered.hint")}</p>
      </div>
      <div className="max-h-36 overflow-y-auto rounded-lg border bg-sunken px-3 py-2">
        <GapList gaps={files} total={total} />
      </div>
      <ErrorNotice error={error} />
      <div className="flex flex-wrap justify-end gap-2">
        <Button onClick={() => answer("allow")}>{t("uncovered.goOn")}</Button>
        <Button variant="primary" onClick={() => answer("askEach")}>
          {t("uncovered.askEach")}
        </Button>
      </div>
    </div>
  );
}

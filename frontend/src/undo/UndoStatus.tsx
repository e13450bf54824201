import { History, Redo2, X } from "lucide-react";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import { Undo, useEvent } from "@/bridge";
import type { Capturing, Rewound } from "@/bridge/generated/rewind";
import { useChat } from "@/chat";
import { formatBytes } from "@/i18n";
import { focusComposer } from "@/state/draft";
import { Button, deferred, IconButton, Notice, Progress, Spinner, toastError } from "@/ui";
import { withdrawHandedBack } from "./handedBack";
import { openRewind, useOverview, useRewindTarget } from "./store";

const RewindDialog = deferred(async () => (await import("./RewindDialog")).RewindDialog, null);

function CaptureProgress({ chatId }: { chatId: string }) {
  const { t } = useTranslation("undo");
  const [capture, setCapture] = useState<Capturing>();
  useEvent("undo.capturing", (next) => next.chat === chatId && setCapture(next.finished ? undefined : next));
  if (!capture) return null;
  const { doneBytes, totalBytes } = capture;
  return (
    <div className="flex items-center gap-3 px-1 text-ink-soft">
      {totalBytes === 0 && <Spinner />}
      {t("capturing")}
      {totalBytes > 0 && (
        <>
          <Progress label={t("capturing")} value={doneBytes} max={totalBytes} className="min-w-12 flex-1" />
          <span className="text-ink-faint tabular-nums">
            {t("bytesOf", { done: formatBytes(doneBytes), total: formatBytes(totalBytes) })}
          </span>
        </>
      )}
    </div>
  );
}

function RecentRewind({ chatId, rewind }: { chatId: string; rewind: Rewound }) {
  const { t } = useTranslation("undo");
  const [state, setState] = useState<"shown" | "busy" | "dismissed">("shown");
  if (state === "dismissed") return null;

  /** One click, unless there is something to decide or to be told. */
  async function undo() {
    setState("busy");
    try {
      const target = { rewind: rewind.id };
      const { token, plain } = await Undo.PreviewRewind(chatId, target);
      if (!plain) return openRewind(target);
      await Undo.ApplyRewind(chatId, target, { token, files: true, conversation: true, toggled: [] });
      if (rewind.conversation) withdrawHandedBack(chatId);
      focusComposer();
    } catch (error) {
      toastError(error);
    } finally {
      setState("shown");
    }
  }

  const what = rewind.files ? (rewind.conversation ? "both" : "files") : "conversation";
  const actions = (
    <>
      <Button size="sm" icon={Redo2} busy={state === "busy"} onClick={undo}>
        {t("undoRewind")}
      </Button>
      <IconButton size="sm" icon={X} label={t("dismiss")} onClick={() => setState("dismissed")} />
    </>
  );
  return (
    <Notice icon={History} actions={actions} aria-live="polite">
      {t(`rewound.${what}`, { count: rewind.changes })}
    </Notice>
  );
}

/** Above the composer: a slow capture's progress, and Undo rewind. It also hosts the Rewind dialog. */
export function UndoStatus({ chatId }: { chatId: string }) {
  const recent = useOverview(chatId, (overview) => overview.rewinds.find((rewind) => rewind.recent));
  const idle = useChat(chatId, (chat) => chat.status === "idle");
  const target = useRewindTarget(chatId);
  return (
    <>
      <CaptureProgress chatId={chatId} />
      {recent && idle && <RecentRewind key={recent.id} chatId={chatId} rewind={recent} />}
      {target && <RewindDialog chatId={chatId} target={target} />}
    </>
  );
}

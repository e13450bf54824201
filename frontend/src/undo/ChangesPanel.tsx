import { FileDiff } from "lucide-react";
import { useTranslation } from "react-i18next";
import { Undo, useQuery } from "@/bridge";
import type { Review } from "@/bridge/generated/rewind";
import { formatRelative } from "@/i18n";
import { openPanel, useNavigation } from "@/state/navigation";
import { Button, Disclosure, EmptyState, ErrorNotice, Loading, Notice, Segmented } from "@/ui";
import { ChangeList } from "./ChangeList";
import { GapList } from "./GapList";
import { openRewind, useOverview } from "./store";

function Footnotes({ chatId, review }: { chatId: string; review: Review }) {
  const { t } = useTranslation("undo");
  const rewinds = useOverview(chatId, (overview) => overview.rewinds) ?? [];
  if (rewinds.length + review.gapCount === 0) return null;
  return (
    <div className="flex max-h-2/5 shrink-0 flex-col gap-2 overflow-y-auto border-t px-4 py-3">
      {review.gapCount > 0 && (
        <Disclosure label={t("changes.gaps", { count: review.gapCount })}>
          <div className="pl-4.5">
            <GapList gaps={review.gaps} total={review.gapCount} />
          </div>
        </Disclosure>
      )}
      {rewinds.length > 0 && (
        <Disclosure label={t("changes.rewinds", { count: rewinds.length })}>
          <ul className="flex flex-col gap-2 pl-4.5">
            {rewinds.map((rewind) => (
              <li key={rewind.id} className="flex items-center gap-3">
                <span className="min-w-0 flex-1">
                  <span className="block truncate">{rewind.text}</span>
                  <span className="text-ink-faint text-xs">{formatRelative(rewind.atMs)}</span>
                </span>
                <Button size="sm" onClick={() => openRewind({ rewind: rewind.id })}>
                  {t("changes.bringBack")}
                </Button>
              </li>
            ))}
          </ul>
        </Disclosure>
      )}
    </div>
  );
}

/** The side panel's Changes tab. */
export function ChangesPanel({ chatId }: { chatId: string }) {
  const { t } = useTranslation("undo");
  const asked = useNavigation((state) => state.panel?.detail);
  const latest = useOverview(chatId, (overview) => overview.latest);
  const prompt = asked ?? "";
  const {
    data: review,
    error,
    reload,
  } = useQuery(() => Undo.ReviewChanges(chatId, prompt), [chatId, prompt], ["undo.changed", "undo.spaceChanged"]);
  const turn = asked ?? latest;
  return (
    <>
      {turn && (
        <Segmented
          label={t("changes.scope")}
          className="mx-4 mt-3"
          value={asked ? "turn" : "chat"}
          onChange={(scope) => openPanel("changes", scope === "turn" ? turn : undefined)}
          options={[
            { value: "turn", label: t(turn === latest ? "changes.lastTurn" : "changes.thisTurn") },
            { value: "chat", label: t("changes.wholeChat") },
          ]}
        />
      )}
      <ErrorNotice error={error} onRetry={reload} className="m-4" />
      {!review && !error && <Loading />}
      {review?.gone && <Notice className="mx-4 mt-3">{t("changes.gone")}</Notice>}
      {review?.groups.length === 0 && (
        <EmptyState icon={FileDiff} title={t("changes.none")} description={t("changes.noneHint")} />
      )}
      {review && review.groups.length > 0 && <ChangeList key={prompt} review={review} />}
      {review && <Footnotes chatId={chatId} review={review} />}
    </>
  );
}

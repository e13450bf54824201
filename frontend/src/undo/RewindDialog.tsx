import { History, MessagesSquare } from "lucide-react";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import { Undo, useQuery } from "@/bridge";
import type { Preview, Target } from "@/bridge/generated/rewind";
import { useChat } from "@/chat";
import { baseName, errorCode } from "@/i18n";
import { openPanel, useNavigation } from "@/state/navigation";
import { Button, Dialog, ErrorNotice, Loading, MoreBelow, Notice, Segmented, toast, useAttempt } from "@/ui";
import { handBack, withdrawHandedBack } from "./handedBack";
import { Outcome, Outcomes } from "./Outcome";
import { countChosen, LeftAlone, LineCounts, TakenBack } from "./RewindPlan";
import { closeRewind } from "./store";
import { useToggles } from "./toggles";

type Scope = "both" | "files" | "conversation";

/** Says why some or all of the files are out of a rewind's reach. */
function CoverageNotice({
  preview: { problem, coverage, engine },
  onRetry,
}: {
  preview: Preview;
  onRetry: () => void;
}) {
  const { t } = useTranslation("undo");
  if (problem) return <ErrorNotice error={problem} onRetry={onRetry} />;
  if (engine) return <Notice tone="attention">{t("coverage.engine")}</Notice>;
  return coverage === "full" ? null : <Notice>{t(`coverage.${coverage}`)}</Notice>;
}

/** Previews a rewind, and carries it out. */
export function RewindDialog({ chatId, target }: { chatId: string; target: Target }) {
  const { t } = useTranslation("undo");
  const { data: preview, error, reload } = useQuery(() => Undo.PreviewRewind(chatId, target), [chatId, target]);
  const working = useChat(
    chatId,
    (chat) => chat.status !== "idle" || chat.tasks.some((task) => task.status === "running"),
  );
  const [scope, setScope] = useState<Scope>("both");
  const toggles = useToggles();
  const { busy, error: failure, run } = useAttempt();

  const hasFiles = Boolean(preview && (preview.groups.length > 0 || preview.engine));
  const offersScope = hasFiles && preview?.conversation;
  const files = hasFiles && !(offersScope && scope === "conversation");
  const conversation = Boolean(preview?.conversation) && !(offersScope && scope === "files");
  const chosen = preview && files ? countChosen(preview, toggles) : 0;

  async function rewind({ token, groups }: Preview) {
    try {
      const listed = groups.flatMap((group) => group.changes.map((change) => change.id));
      const done = await Undo.ApplyRewind(chatId, target, {
        token,
        files,
        conversation,
        toggled: listed.filter(toggles.has),
      });
      if (done.skippedLinks) toast(t("plan.skippedLinks", { count: done.skippedLinks }));
      if (done.message) handBack(chatId, done.message);
      else if (target.rewind && conversation) withdrawHandedBack(chatId);
      // A turn's own list still shows what has just been taken back.
      if (useNavigation.getState().panel?.tab === "changes") openPanel("changes");
      closeRewind();
    } catch (cause) {
      if (errorCode(cause) === "undo:stale") reload();
      throw cause;
    }
  }

  const where = target.rewind ? "undoing" : target.only ? "oneFile" : preview?.text ? "before" : "beforeMessage";
  const description = preview && (
    <span className="line-clamp-2">
      {t(`dialog.${where}`, { text: excerpt(preview.text), name: baseName(target.only ?? "") })}
    </span>
  );
  const footer = (
    <>
      <ErrorNotice error={failure} className="mb-1 w-full" />
      <span className="min-w-0 flex-1 text-ink-faint cramped:basis-full">
        {t(working ? "dialog.stopsFirst" : "dialog.canBeUndone")}
      </span>
      <Button disabled={busy} onClick={closeRewind}>
        {t("ui:cancel")}
      </Button>
      <Button
        variant="primary"
        busy={busy}
        disabled={!conversation && chosen === 0}
        onClick={() => preview && run(() => rewind(preview))}
      >
        {t("dialog.rewind")}
      </Button>
    </>
  );
  return (
    <Dialog
      title={t("dialog.rewind")}
      icon={History}
      description={description}
      footer={footer}
      onClose={busy ? undefined : closeRewind}
    >
      <ErrorNotice error={error} onRetry={reload} />
      {!preview && !error && <Loading label={t("dialog.looking")} />}
      {preview && (
        <>
          {offersScope && (
            <Segmented
              label={t("dialog.scope")}
              className="cramped:text-xs cramped:*:px-1"
              value={scope}
              onChange={setScope}
              disabled={busy}
              options={(["both", "files", "conversation"] as const).map((value) => ({
                value,
                label: t(`scopes.${value}`),
              }))}
            />
          )}
          {(files || !hasFiles) && <CoverageNotice preview={preview} onRetry={reload} />}
          <Outcomes title={t("plan.willHappen")} aside={files && <LineCounts preview={preview} toggles={toggles} />}>
            <TakenBack preview={preview} toggles={toggles} active={files} />
            {!target.only && (
              <Outcome
                icon={MessagesSquare}
                tone={conversation ? "accent" : "neutral"}
                title={t(
                  conversation
                    ? target.rewind
                      ? "plan.conversationReturns"
                      : "plan.messages"
                    : "plan.conversationStays",
                  {
                    count: preview.messages,
                  },
                )}
                hint={
                  conversation && target.rewind && preview.messages > 0
                    ? t("plan.setAside", { count: preview.messages })
                    : undefined
                }
              />
            )}
          </Outcomes>
          {files && <LeftAlone preview={preview} toggles={toggles} />}
          <MoreBelow gap={1} />
        </>
      )}
    </Dialog>
  );
}

function excerpt(text: string): string {
  const longest = 90;
  const letters = [
    ...text
      .slice(0, 4 * longest)
      .replace(/\s+/g, " ")
      .trim(),
  ];
  return letters.slice(0, longest).join("") + (letters.length > longest ? "…" : "");
}

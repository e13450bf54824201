import { Sparkles } from "lucide-react";
import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import { Chats, Composer, useQuery } from "@/bridge";
import { useChat } from "@/chat";
import { baseName } from "@/i18n";
import { fillComposer, useDraft } from "@/state/draft";
import { cn, Kbd, toastError } from "@/ui";

/** What to ask next, or first. They only ever fill an empty box. */
export function Suggestions({ chatId }: { chatId: string }) {
  const { t } = useTranslation("composer");
  const written = useDraft(chatId, (draft) => draft.text !== "");
  const crowded = useDraft(chatId, (draft) => draft.attachments.length > 0);
  const { suggestion, folder, first } = useChat(chatId, ({ suggestion, folder, empty, practice }) => ({
    suggestion,
    folder,
    first: empty && !practice,
  }));
  const starters = useQuery(
    async () => (first && (await Chats.GetPreferences()).suggestions ? Composer.ListStarters(folder) : []),
    [first, folder],
  ).data;
  const texts = suggestion
    ? [suggestion]
    : (starters ?? []).map(({ kind, file = "" }) => t(`starter.${kind}`, { file: baseName(file) }));
  if (texts.length === 0 || (written && crowded)) return null;

  function take(text: string) {
    fillComposer(chatId, { text });
    Chats.Warm(chatId).catch(toastError);
  }

  // They keep their room while there is a draft, so that typing moves nothing.
  return (
    <fieldset aria-label={t("suggestions")} className={cn("min-w-0 short:cramped:hidden", written && "invisible")}>
      <div className="flex flex-wrap gap-2 short:*:not-first:hidden">
        {texts.map((text) => (
          <Suggestion key={text} onClick={() => take(text)}>
            <span className="truncate">{text}</span>
            {suggestion && (
              <span aria-hidden>
                <Kbd shortcut="tab" />
              </span>
            )}
          </Suggestion>
        ))}
      </div>
    </fieldset>
  );
}

function Suggestion({ onClick, children }: { onClick: () => void; children: ReactNode }) {
  return (
    <button
      type="button"
      onClick={onClick}
      className="flex h-8 max-w-full items-center gap-2 rounded-full border bg-surface px-3 text-ink-soft hover:bg-sunken hover:text-ink"
    >
      <Sparkles className="size-3.5 text-accent-ink" />
      {children}
    </button>
  );
}

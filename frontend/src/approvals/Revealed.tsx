import { useTranslation } from "react-i18next";
import type { Span } from "@/bridge/generated/command";
import { inOrder } from "@/ui";

/** Exact text, in which each character that cannot be seen is drawn by name. */
export function Revealed({ spans = [] }: { spans?: readonly Span[] }) {
  const { t } = useTranslation("approvals");
  return inOrder(spans, ({ text, hidden }) =>
    hidden ? (
      <span title={t("hiddenCharacter")} className="mx-0.5 rounded bg-attention-soft px-1 text-attention-ink">
        {text}
      </span>
    ) : (
      text
    ),
  );
}

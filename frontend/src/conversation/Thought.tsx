import { Brain } from "lucide-react";
import { useTranslation } from "react-i18next";
import type { Item } from "@/bridge/generated/timeline";
import { formatWords } from "@/i18n";
import { Markdown } from "@/markdown";
import { useFold } from "./context";
import { Line } from "./Line";
import { Sought } from "./Sought";
import { useWhole } from "./useWhole";

function ThoughtText({ item }: { item: Item }) {
  return <Markdown text={useWhole(item, true).item.text ?? ""} className="text-ink-soft" />;
}

export function StoredThought({ item }: { item: Item }) {
  const { t } = useTranslation("conversation");
  const fold = useFold(item.id);
  return (
    <Sought itemId={item.id}>
      <Line icon={Brain} label={t("thought.done")} fold={item.text ? fold : undefined}>
        <ThoughtText item={item} />
      </Line>
    </Sought>
  );
}

interface LiveThoughtProps {
  foldKey: string;
  text: string;
  tokens: number;
  done: boolean;
}

/** Reasoning as it arrives, with a running estimate of its length. */
export function LiveThought({ foldKey, text, tokens, done }: LiveThoughtProps) {
  const { t } = useTranslation("conversation");
  const fold = useFold(foldKey);
  const length = tokens > 0 && (
    <span className="shrink-0 self-center text-ink-faint text-xs tabular-nums">
      {t("thought.words", { words: formatWords(tokens) })}
    </span>
  );
  return (
    <Line
      icon={Brain}
      busy={!done}
      label={t(done ? "thought.done" : "thought.doing")}
      aside={length}
      fold={text ? fold : undefined}
    >
      <Markdown text={text} className="text-ink-soft" />
    </Line>
  );
}

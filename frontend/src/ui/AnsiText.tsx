import Anser, { type AnserJsonEntry } from "anser";
import { clsx } from "clsx";
import { memo } from "react";
import { inOrder } from "./inOrder";

/** A terminal's colours, mapped to ones that stay readable in both themes. */
const inks: Record<string, string> = {
  black: "text-ink-faint",
  red: "text-hue-red",
  green: "text-hue-green",
  yellow: "text-hue-yellow",
  blue: "text-hue-blue",
  magenta: "text-hue-magenta",
  cyan: "text-hue-cyan",
};

const decorations: Record<string, string> = {
  bold: "font-bold",
  dim: "text-ink-faint",
  italic: "italic",
  underline: "underline",
  strikethrough: "line-through",
};

function classesOf(entry: AnserJsonEntry): string {
  const ink = entry.fg && inks[entry.fg.replace(/^ansi-(bright-)?/, "")];
  return clsx(ink, entry.bg && "bg-selected", ...entry.decorations.map((name) => decorations[name]));
}

/** Keeps what a terminal would be left showing of lines that redraw themselves, as progress bars do. */
function settleLines(text: string): string {
  if (!text.includes("\r")) return text;
  return text
    .split("\n")
    .map((line) => line.split("\r").findLast(Boolean) ?? "")
    .join("\n");
}

/** Terminal output with its colours. Put it inside a `Code`. */
export const AnsiText = memo(function AnsiText({ text }: { text: string }) {
  const entries = Anser.ansiToJson(settleLines(text), { use_classes: true, remove_empty: true, hyperlinks: true });
  return inOrder(entries, (entry, position) => (
    <span key={position} className={classesOf(entry)}>
      {entry.content}
    </span>
  ));
});

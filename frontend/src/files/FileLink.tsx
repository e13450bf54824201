import type { ReactNode } from "react";

/** Wraps inline code or a relative link in an answer: a link to the file if the chat's folder has it. */
export function FileLink(props: { chatId: string; path: string; children: ReactNode }) {
  return props.children;
}

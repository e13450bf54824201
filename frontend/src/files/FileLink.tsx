import { type ReactNode, useEffect, useState } from "react";
import { openPanel } from "@/app/navigation";
import { Previews } from "@/bridge";

let batch: { chatId: string; names: string[]; paths: Promise<string[]> } | undefined;

/** The names drawn in one pass share one call. */
async function find(chatId: string, name: string): Promise<string> {
  if (batch?.chatId !== chatId) {
    const names: string[] = [];
    const paths = new Promise((next) => setTimeout(next)).then(() => {
      if (batch?.names === names) batch = undefined;
      return Previews.FindMentioned(chatId, names).catch(() => []);
    });
    batch = { chatId, names, paths };
  }
  const { names, paths } = batch;
  const position = names.push(name) - 1;
  return (await paths)[position] ?? "";
}

/** Wraps inline code or a relative link in an answer: a link to the file if the chat's folder has it. */
export function FileLink({ chatId, path: name, children }: { chatId: string; path: string; children: ReactNode }) {
  const [found, setFound] = useState<{ name: string; path: string }>();
  useEffect(() => {
    let wanted = true;
    void find(chatId, name).then((path) => wanted && path && setFound({ name, path }));
    return () => {
      wanted = false;
    };
  }, [chatId, name]);
  if (found?.name !== name) return children;
  return (
    <a
      href={`#${encodeURIComponent(found.path)}`}
      onClick={(event) => {
        event.preventDefault();
        openPanel("files", found.path);
      }}
      className="text-accent-ink underline decoration-accent-ink/35 underline-offset-3 hover:decoration-accent-ink"
    >
      {children}
    </a>
  );
}

import { type ReactNode, useEffect, useState } from "react";
import { Previews, useQuery } from "@/bridge";
import { openPanel } from "@/state/navigation";
import { cn } from "@/ui";

/** Charts are mostly drawn in black on nothing, so a picture lies on white in either theme. */
export const pictureClass = "max-w-full rounded-lg border bg-paper";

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

/** A picture in the chat's folders, or `children` for any other file. Nothing remote is ever loaded. */
function Picture({ chatId, path, picture, children }: FileLinkProps) {
  const { data: view } = useQuery(() => Previews.ViewPath(chatId, path), [chatId, path]);
  if (view?.kind !== "image") return children;
  return <img src={view.data} alt={picture} className={cn(pictureClass, "inline-block max-h-80")} />;
}

interface FileLinkProps {
  chatId: string;
  path: string;
  /** Shows the file itself, if it is a picture, under this description. */
  picture?: string;
  children: ReactNode;
}

/** Wraps inline code, a relative link or an image in Markdown: a link to the file if the chat's folder has it. */
export function FileLink({ chatId, path: name, picture, children }: FileLinkProps) {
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
      className="rounded-sm text-accent-ink underline decoration-accent-ink/35 underline-offset-3 hover:decoration-accent-ink"
    >
      {picture ? (
        <Picture chatId={chatId} path={found.path} picture={picture}>
          {children}
        </Picture>
      ) : (
        children
      )}
    </a>
  );
}

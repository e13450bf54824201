import { Link2 } from "lucide-react";
import type { Link } from "@/bridge/generated/timeline";
import { hostOf } from "@/i18n";
import { ExternalLink, inOrder } from "@/ui";

/** Web results or a tool's resources, each with where it leads. */
export function Links({ links = [] }: { links?: Link[] }) {
  if (links.length === 0) return null;
  return (
    <ul className="flex flex-col gap-1">
      {inOrder(links, ({ title, url }, position) => (
        <li key={position} className="flex items-center gap-2">
          <Link2 className="text-ink-faint" />
          <span className="truncate">
            <ExternalLink href={url}>{title}</ExternalLink>
          </span>
          {title !== url && <span className="max-w-2/5 shrink-0 truncate text-ink-faint text-xs">{hostOf(url)}</span>}
        </li>
      ))}
    </ul>
  );
}

import { inOrder } from "@/ui";

interface PartListProps {
  title?: string;
  parts: readonly { name: string; description: string }[];
}

/** The names and descriptions of what an import brings. */
export function PartList({ title, parts }: PartListProps) {
  if (parts.length === 0) return null;
  return (
    <div>
      {title && <h3 className="mb-1 font-medium text-ink-faint text-xs">{title}</h3>}
      <ul className="flex flex-col gap-1">
        {inOrder(parts, ({ name, description }, position) => (
          <li key={position} className="line-clamp-2 text-ink-soft wrap-anywhere">
            <span className="mr-2 font-medium text-ink">{name}</span>
            {description}
          </li>
        ))}
      </ul>
    </div>
  );
}

const longName = 32;
const keptAtEnd = 12;

/** A file's name on one line. A long one gives way in the middle, since its end tells versions and kinds apart. */
export function FileName({ name }: { name: string }) {
  const letters = [...name];
  if (letters.length <= longName) return <span className="truncate">{name}</span>;
  return (
    <span title={name} className="relative flex min-w-0 whitespace-pre">
      <span className="sr-only">{name}</span>
      <span aria-hidden className="overflow-hidden text-ellipsis">
        {letters.slice(0, -keptAtEnd).join("")}
      </span>
      <span aria-hidden>{letters.slice(-keptAtEnd).join("")}</span>
    </span>
  );
}

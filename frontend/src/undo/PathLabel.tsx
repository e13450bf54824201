import { baseName } from "@/i18n";
import { FileName } from "@/ui";

/** A path whose folders give way first, so that the name stays readable. */
export function PathLabel({ path }: { path: string }) {
  const name = baseName(path);
  return (
    <span className="flex min-w-0" title={path}>
      <span className="shrink-100000 truncate text-ink-faint">{path.slice(0, path.lastIndexOf(name))}</span>
      <FileName name={name} />
    </span>
  );
}

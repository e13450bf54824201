import { Fragment } from "react";
import { Output } from "./Output";
import { inWords } from "./sentences";

/** A tool's arguments or structured result, as labelled values. */
export function Fields({ json }: { json?: string }) {
  if (!json) return null;
  const value: unknown = JSON.parse(json);
  if (typeof value !== "object" || value === null || Array.isArray(value)) return <Output text={json} />;
  const fields = Object.entries(value);
  if (fields.length === 0) return null;
  return (
    <dl className="grid grid-cols-[fit-content(35%)_1fr] gap-x-4 gap-y-0.5 wrap-anywhere">
      {fields.map(([name, field]) => (
        <Fragment key={name}>
          <dt className="text-ink-faint first-letter:uppercase">{inWords(name)}</dt>
          <dd className="max-h-60 cursor-text overflow-y-auto whitespace-pre-wrap">
            {typeof field === "string" ? field : JSON.stringify(field, null, 2)}
          </dd>
        </Fragment>
      ))}
    </dl>
  );
}

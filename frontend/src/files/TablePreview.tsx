import { Table } from "lucide-react";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import type { Sheet } from "@/bridge/generated/preview";
import { Button, cn, EmptyState, inOrder, Select } from "@/ui";

/** Rows are added in steps of about this many cells, so that a wide table opens at once. */
const cellsAtOnce = 2000;
const numeric = /^[-+(]?\p{Sc}?\s?\d[\d.,'\s]*[%)\p{Sc}]?$/u;

function Grid({ sheet }: { sheet: Sheet }) {
  const { t } = useTranslation("files");
  const [steps, setSteps] = useState(1);
  const [head, ...body] = sheet.rows;
  if (!head) return <EmptyState icon={Table} title={t("emptySheet")} />;
  const width = Math.max(...sheet.rows.map((row) => row.length));
  const shown = body.slice(0, steps * Math.ceil(cellsAtOnce / width));
  const alignments = Array.from({ length: width }, (_, column) =>
    shown.every((row) => !row[column] || numeric.test(row[column])) ? "text-right tabular-nums" : "text-left",
  );
  const cell = "max-w-64 truncate border-r border-b px-3 py-1.5 last:border-r-0";
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it
    <section aria-label={t("table")} tabIndex={0} className="min-h-0 flex-1 overflow-auto -outline-offset-2">
      <table className="min-w-full cursor-text select-text border-separate border-spacing-0">
        <thead>
          <tr>
            {inOrder(alignments, (alignment, column) => (
              <th
                scope="col"
                title={head[column]}
                className={cn(cell, alignment, "sticky top-0 bg-sunken font-medium")}
              >
                {head[column]}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {inOrder(shown, (row) => (
            <tr>
              {inOrder(alignments, (alignment, column) => (
                <td title={row[column]} className={cn(cell, alignment)}>
                  {row[column]}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
      <div className="sticky left-0 p-3 text-ink-faint empty:hidden">
        {shown.length < body.length ? (
          <Button size="sm" onClick={() => setSteps(steps + 1)}>
            {t("moreRows")}
          </Button>
        ) : (
          sheet.truncated && t("cutFile")
        )}
      </div>
    </section>
  );
}

/** A CSV file, or a workbook one sheet at a time. */
export function TablePreview({ sheets }: { sheets: Sheet[] }) {
  const { t } = useTranslation("files");
  const [name, setName] = useState<string>();
  const sheet = sheets.find((each) => each.name === name) ?? sheets[0] ?? { name: "", rows: [], truncated: false };
  return (
    <>
      {sheets.length > 1 && (
        <div className="flex shrink-0 items-center justify-between gap-2 border-b py-1.5 pr-4 pl-1">
          <Select
            variant="ghost"
            className="min-w-0 shrink!"
            label={t("sheet")}
            value={sheet.name}
            onChange={setName}
            options={sheets.map((each) => ({ value: each.name, label: each.name }))}
          />
          <span className="shrink-0 text-ink-faint text-xs tabular-nums">
            {t("sheetOf", { number: sheets.indexOf(sheet) + 1, total: sheets.length })}
          </span>
        </div>
      )}
      <Grid key={sheet.name} sheet={sheet} />
    </>
  );
}

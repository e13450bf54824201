import { useMemo } from "react";
import { useTranslation } from "react-i18next";
import type { Scope, Search } from "@/bridge/generated/history";
import { baseName, startOfDay } from "@/i18n";
import { useChats } from "@/state/chats";
import { Select } from "@/ui";

/** Each period, as the days before today on which it starts and ends. */
const periods = {
  any: {},
  today: { since: 0 },
  week: { since: 7 },
  month: { since: 30 },
  year: { since: 365 },
  older: { until: 30 },
} satisfies Record<string, { since?: number; until?: number }>;

const scopes: readonly Scope[] = ["all", "titles", "prompt", "answer", "tool"];

export interface Filter {
  scope: Scope;
  folder: string;
  period: keyof typeof periods;
}

export const noFilter: Filter = { scope: "all", folder: "", period: "any" };

export function searchFor(text: string, { scope, folder, period }: Filter): Search {
  const { since, until }: { since?: number; until?: number } = periods[period];
  const dayMs = (days?: number) => (days === undefined ? undefined : startOfDay(Date.now(), days));
  return { text, scope, folder, sinceMs: dayMs(since), untilMs: dayMs(until) };
}

export function Filters({ filter, onChange }: { filter: Filter; onChange: (filter: Filter) => void }) {
  const { t } = useTranslation("search");
  const chats = useChats((state) => state.chats);
  const folders = useMemo(() => [...new Set(chats?.map(({ folder }) => folder))].filter(Boolean), [chats]);
  const look = (set: boolean) => `gap-0.5! px-1! text-xs! ${set ? "bg-accent-soft text-accent-ink!" : "font-normal!"}`;
  const named = (name: keyof Filter) => ({
    variant: "ghost" as const,
    label: t(`filters.${name}`),
    placeholder: t(`filters.${name}`),
    className: look(filter[name] !== noFilter[name]),
  });
  return (
    <div className="flex flex-wrap gap-x-0.5 pl-3">
      <Select
        {...named("folder")}
        value={filter.folder}
        onChange={(folder) => onChange({ ...filter, folder })}
        options={[
          { value: "", label: t("anyFolder") },
          ...folders.map((folder) => ({ value: folder, label: baseName(folder), description: folder })),
        ]}
      />
      <Select
        {...named("period")}
        value={filter.period}
        onChange={(period) => onChange({ ...filter, period })}
        options={(Object.keys(periods) as Filter["period"][]).map((value) => ({ value, label: t(`periods.${value}`) }))}
      />
      <Select
        {...named("scope")}
        value={filter.scope}
        onChange={(scope) => onChange({ ...filter, scope })}
        options={scopes.map((value) => ({ value, label: t(`scopes.${value}`) }))}
      />
    </div>
  );
}

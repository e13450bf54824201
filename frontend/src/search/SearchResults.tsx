import { SearchX } from "lucide-react";
import { type KeyboardEvent, useMemo, useState } from "react";
import { useTranslation } from "react-i18next";
import { History, inTurn, useQuery } from "@/bridge";
import type { Results, Search } from "@/bridge/generated/history";
import { useChats } from "@/state/chats";
import { Button, EmptyState, ErrorNotice, Loading, Pending } from "@/ui";
import { ChatHits } from "./ChatHits";
import { Filters, noFilter, searchFor } from "./Filters";
import { setSearchText, useSearchText } from "./text";

interface Page extends Results {
  search: Search;
  offset: number;
}

const whenFree = inTurn();

/** Searches one at a time, and not for text that has been typed over meanwhile. */
function ask(search: Search, offset: number): Promise<Results> {
  return whenFree(() => (search.text === useSearchText.getState() ? History.Search(search, offset) : Promise.reject()));
}

function usePage(search: Search, offset: number) {
  const importing = useChats(({ status }) => Boolean(status?.total));
  return useQuery<Page>(
    async () => ({ ...(await ask(search, offset)), search, offset }),
    [search, offset, importing],
    ["chats.changed"],
  );
}

/** A page of chats, and the way to the next. */
function Groups({ page: { groups, total, search, offset } }: { page: Page }) {
  const { t } = useTranslation("search");
  const [continued, setContinued] = useState<Search>();
  const next = offset + groups.length;
  return (
    <>
      {groups.map((group) => (
        <ChatHits key={group.chat.id} group={group} search={search} />
      ))}
      {next < total && continued === search && <LaterGroups search={search} offset={next} />}
      {next < total && continued !== search && (
        <li className="py-2">
          <Button data-hit size="sm" className="w-full" onClick={() => setContinued(search)}>
            {t("moreChats", { count: total - next })}
          </Button>
        </li>
      )}
    </>
  );
}

function LaterGroups({ search, offset }: { search: Search; offset: number }) {
  const { latest, error, reload } = usePage(search, offset);
  if (latest) return <Groups page={latest} />;
  return <li>{error ? <ErrorNotice error={error} onRetry={reload} /> : <Loading />}</li>;
}

function moveFocus(event: KeyboardEvent) {
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (!step) return;
  const rows = [...event.currentTarget.querySelectorAll<HTMLElement>("[data-hit]")];
  rows[rows.indexOf(event.target as HTMLElement) + step]?.focus();
  event.preventDefault();
}

/** What matches the text in the sidebar's search box. */
export function SearchResults() {
  const { t } = useTranslation("search");
  const text = useSearchText();
  const [filter, setFilter] = useState(noFilter);
  const search = useMemo(() => searchFor(text, filter), [text, filter]);
  const { latest: page, error, reload, loading } = usePage(search, 0);
  const importing = useChats(({ status }) => Boolean(status?.total));
  const filtered = JSON.stringify(filter) !== JSON.stringify(noFilter);
  return (
    <div className="flex min-h-0 flex-1 flex-col">
      <Filters filter={filter} onChange={setFilter} />
      <section aria-label={t("results")} aria-busy={loading} className="relative flex min-h-0 flex-1 flex-col">
        <ErrorNotice className="m-2" error={error} onRetry={reload} />
        {loading && <Pending className="absolute top-1 right-4" />}
        <p aria-live="polite" className="px-4.5 pt-1 font-medium text-ink-faint text-xs empty:p-0">
          {page && page.total > 0 && t("count", { count: page.total })}
        </p>
        {page?.total === 0 && (
          <EmptyState
            icon={SearchX}
            title={t("none.title")}
            description={t(importing ? "none.importing" : page.nearest ? "none.similar" : "none.hint")}
          >
            {page.nearest && (
              <Button data-hit size="sm" className="max-w-full" onClick={() => setSearchText(page.nearest ?? "")}>
                <span className="truncate">{t("none.nearest", { text: page.nearest })}</span>
              </Button>
            )}
            {filtered && (
              <Button size="sm" onClick={() => setFilter(noFilter)}>
                {t("none.clear")}
              </Button>
            )}
          </EmptyState>
        )}
        {page && page.total > 0 && (
          <ul key={page.search.text} onKeyDown={moveFocus} className="min-h-0 flex-1 overflow-y-auto px-2 pb-2">
            <Groups page={page} />
          </ul>
        )}
      </section>
    </div>
  );
}

import { FolderOpen, GraduationCap, Plus, Scissors } from "lucide-react";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import { Extensions } from "@/bridge";
import type { Overview, Skill } from "@/bridge/generated/extension";
import type { Arrival, Form } from "@/bridge/generated/skill";
import { formatPercent } from "@/i18n";
import {
  Badge,
  Button,
  Checkbox,
  Disclosure,
  EmptyState,
  ErrorNotice,
  MenuItem,
  Progress,
  SearchInput,
  toastError,
} from "@/ui";
import { Entry, EntryList, EntryMenu, EntrySwitch, TabIntro, type TabProps } from "../Entry";
import { useScopeText } from "../FormDialog";
import { ImportMenu } from "../ImportMenu";
import { SkillDialog } from "./SkillDialog";
import { SkillsReview } from "./SkillsReview";
import { useGrowingList } from "./useGrowingList";

export function SkillsTab({ folder, overview }: TabProps) {
  const { t } = useTranslation("extensions");
  const scope = useScopeText(folder);
  const [editing, setEditing] = useState<{ path?: string; initial?: Form }>();
  const [arrivals, setArrivals] = useState<Arrival[]>();
  const [error, setError] = useState<unknown>();
  const [query, setQuery] = useState("");
  const [onlyCut, setOnlyCut] = useState(false);

  const cut = overview.skills.filter((skill) => skill.cut);
  const hasOwn = overview.skills.some(({ origin }) => origin.source !== "builtin");
  const wanted = query.trim().toLowerCase();
  const matches = (onlyCut && cut.length > 0 ? cut : overview.skills).filter((skill) =>
    `${skill.name} ${skill.description}`.toLowerCase().includes(wanted),
  );
  // The engine's own skills are folded away, unless the user is looking for something.
  const folded = wanted || onlyCut ? [] : matches.filter((skill) => skill.origin.source === "builtin");
  const { shown, end } = useGrowingList(matches.filter((skill) => !folded.includes(skill)));
  const edit = (path: string) =>
    Extensions.LoadSkill(folder, path).then((initial) => setEditing({ path, initial }), toastError);
  const entry = (skill: Skill) => (
    <SkillEntry key={skill.path ?? skill.name} folder={folder} skill={skill} onEdit={edit} />
  );

  return (
    <>
      <TabIntro text={t("skills.intro")}>
        <ImportMenu
          label={t("skills.import")}
          fileLabel={t("skills.fromFile")}
          patterns={["*.zip", "*.skill", "*.md", "*.txt"]}
          onPicked={async (path) => setArrivals(await Extensions.ReviewSkills(path))}
          onError={setError}
        />
        <Button variant="primary" icon={Plus} onClick={() => setEditing({})}>
          {t("skills.new")}
        </Button>
      </TabIntro>
      <ErrorNotice error={error} />
      <div className="flex items-center gap-6">
        <SearchInput
          className="flex-1"
          aria-label={t("skills.search")}
          placeholder={t("skills.search")}
          value={query}
          onClear={() => setQuery("")}
          onChange={(event) => setQuery(event.target.value)}
        />
        {hasOwn && <BudgetMeter budget={overview.budget} />}
      </div>
      {cut.length > 0 && (
        <Checkbox
          label={t("skills.showCut", { count: cut.length })}
          description={t("skills.cutAdvice")}
          checked={onlyCut}
          onChange={setOnlyCut}
        />
      )}
      {shown.length > 0 ? (
        <div>
          <EntryList label={t("skills.title")}>{shown.map(entry)}</EntryList>
          <div ref={end} />
        </div>
      ) : (
        <EmptyState
          icon={GraduationCap}
          title={t(wanted ? "skills.noMatch" : "skills.empty")}
          description={!wanted && t("skills.emptyHint")}
        />
      )}
      {folded.length > 0 && (
        <Disclosure label={t("skills.builtin", { total: folded.length })}>
          <EntryList label={t("source.builtin")}>{folded.map(entry)}</EntryList>
        </Disclosure>
      )}
      {hasOwn && <p className="text-ink-faint text-xs">{t("skills.offMeans")}</p>}
      {editing && (
        <SkillDialog
          {...editing}
          title={t(editing.path ? "skills.edit" : "skills.new")}
          description={editing.path ? undefined : scope}
          folder={folder}
          onClose={() => setEditing(undefined)}
        />
      )}
      {arrivals && <SkillsReview folder={folder} arrivals={arrivals} onClose={() => setArrivals(undefined)} />}
    </>
  );
}

function BudgetMeter({ budget }: Pick<Overview, "budget">) {
  const { t } = useTranslation("extensions");
  const share = budget ? Math.min(1, budget.usedTokens / budget.limitTokens) : 0;
  return (
    <div className="flex w-52 shrink-0 flex-col gap-1" title={t("skills.budgetHint")}>
      <div className="flex justify-between text-ink-faint text-xs">
        {t("skills.budget")}
        {budget && <span>{t("skills.budgetUsed", { percent: formatPercent(share) })}</span>}
      </div>
      <Progress label={t("skills.budget")} value={share} />
    </div>
  );
}

function SkillEntry({ folder, skill, onEdit }: { folder: string; skill: Skill; onEdit: (path: string) => void }) {
  const { t } = useTranslation("extensions");
  const { title, path } = skill;
  const controls = (
    <>
      {path && (
        <EntryMenu
          title={title}
          onEdit={skill.editable ? () => onEdit(path) : undefined}
          removal={
            skill.origin.source === "deskhand"
              ? { warning: t("skills.removeWarning"), run: () => Extensions.RemoveSkill(folder, path) }
              : undefined
          }
        >
          <MenuItem icon={FolderOpen} onSelect={() => Extensions.RevealSkill(folder, path).catch(toastError)}>
            {t("skills.reveal")}
          </MenuItem>
        </EntryMenu>
      )}
      <EntrySwitch folder={folder} title={title} entry={skill} />
    </>
  );
  return (
    <Entry
      title={title}
      origin={skill.origin}
      description={skill.description}
      badges={skill.cut && <Badge icon={Scissors}>{t(`skills.cut.${skill.cut}`)}</Badge>}
      controls={controls}
    >
      <ErrorNotice error={skill.problem} />
    </Entry>
  );
}

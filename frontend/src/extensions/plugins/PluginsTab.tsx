import { Puzzle } from "lucide-react";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import { Extensions } from "@/bridge";
import type { Plugin } from "@/bridge/generated/extension";
import { Badge, Disclosure, EmptyState, ErrorNotice } from "@/ui";
import { Entry, EntryList, EntryMenu, EntrySwitch, TabIntro, type TabProps } from "../Entry";
import { FormDialog, useScopeText } from "../FormDialog";
import { ImportMenu } from "../ImportMenu";
import { PluginContents } from "./PluginContents";

export function PluginsTab({ folder, overview }: TabProps) {
  const { t } = useTranslation("extensions");
  const scope = useScopeText(folder);
  const [reviewed, setReviewed] = useState<Plugin>();
  const [error, setError] = useState<unknown>();
  const close = () => setReviewed(undefined);
  // A plugin that has only just been unpacked has no switch yet.
  const enable = (plugin: Plugin) =>
    plugin.switch ? Extensions.SetEnabled(folder, plugin.switch, true) : Extensions.InstallPlugin(folder);

  return (
    <>
      <TabIntro text={t("plugins.intro")}>
        <ImportMenu
          primary
          label={t("plugins.add")}
          fileLabel={t("plugins.fromFile")}
          patterns={["*.zip"]}
          onPicked={async (path) => setReviewed(await Extensions.ReviewPlugin(path))}
          onError={setError}
        />
      </TabIntro>
      <ErrorNotice error={error} />
      {overview.plugins.length > 0 ? (
        <EntryList label={t("plugins.title")}>
          {overview.plugins.map((plugin) => (
            <PluginEntry
              key={`${plugin.origin.source} ${plugin.name}`}
              folder={folder}
              plugin={plugin}
              onEnable={() => setReviewed(plugin)}
            />
          ))}
        </EntryList>
      ) : (
        <EmptyState icon={Puzzle} title={t("plugins.empty")} description={t("plugins.emptyHint")} />
      )}
      {reviewed && (
        <FormDialog
          title={t("plugins.enableTitle", { name: reviewed.name })}
          description={scope}
          submitLabel={t("plugins.enable")}
          onSubmit={() => enable(reviewed).then(close)}
          onClose={close}
        >
          {reviewed.contents.description && <p>{reviewed.contents.description}</p>}
          <PluginContents plugin={reviewed} />
        </FormDialog>
      )}
    </>
  );
}

function PluginEntry({ folder, plugin, onEnable }: { folder: string; plugin: Plugin; onEnable: () => void }) {
  const { t } = useTranslation("extensions");
  const { name, contents } = plugin;
  const controls = plugin.switch ? (
    <>
      <EntryMenu
        title={name}
        removal={{ warning: t("plugins.removeWarning"), run: () => Extensions.RemovePlugin(name) }}
      />
      {!plugin.problem && <EntrySwitch folder={folder} title={name} entry={plugin} onEnable={onEnable} />}
    </>
  ) : (
    <Badge>{t("readOnly")}</Badge>
  );
  return (
    <Entry
      title={name}
      origin={plugin.origin}
      description={contents.description}
      badges={contents.version && <Badge>{contents.version}</Badge>}
      controls={controls}
    >
      {plugin.problem ? (
        <ErrorNotice error={plugin.problem} />
      ) : (
        <Disclosure label={t("plugins.contents")}>
          <PluginContents plugin={plugin} />
        </Disclosure>
      )}
    </Entry>
  );
}

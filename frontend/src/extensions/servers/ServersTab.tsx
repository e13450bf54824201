import { Plug, Plus } from "lucide-react";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import type { Offer, ServerForm } from "@/bridge/generated/extension";
import { Button, EmptyState, Section } from "@/ui";
import { Entry, EntryList, TabIntro, type TabProps } from "../Entry";
import { OfferDialog } from "./OfferDialog";
import { PasteDialog } from "./PasteDialog";
import { ServerDialog } from "./ServerDialog";
import { ServerEntry } from "./ServerEntry";

export function ServersTab({ folder, overview }: TabProps) {
  const { t } = useTranslation("extensions");
  const [pasting, setPasting] = useState(false);
  // One paste can hold several servers; each is reviewed in turn.
  const [queue, setQueue] = useState<ServerForm[]>([]);
  const [offer, setOffer] = useState<Offer>();
  const [current, ...waiting] = queue;

  return (
    <>
      <TabIntro text={t("servers.intro")}>
        <Button variant="primary" icon={Plus} onClick={() => setPasting(true)}>
          {t("servers.add")}
        </Button>
      </TabIntro>
      {overview.servers.length > 0 ? (
        <EntryList label={t("servers.title")}>
          {overview.servers.map((server) => (
            <ServerEntry
              key={`${server.origin.source} ${server.name}`}
              folder={folder}
              server={server}
              onEdit={(form) => setQueue([form])}
            />
          ))}
        </EntryList>
      ) : (
        <EmptyState icon={Plug} title={t("servers.empty")} description={t("servers.emptyHint")} />
      )}
      {overview.offers.length > 0 && (
        <div className="mt-3">
          <Section plain title={t("servers.found")} description={t("servers.foundHint")}>
            <EntryList label={t("servers.found")}>
              {overview.offers.map((found) => (
                <Entry
                  key={found.id}
                  title={found.name}
                  origin={found.origin}
                  description={<code className="text-xs">{found.target}</code>}
                  controls={
                    <Button size="sm" onClick={() => setOffer(found)}>
                      {t("ui:add")}
                    </Button>
                  }
                />
              ))}
            </EntryList>
          </Section>
        </div>
      )}
      {pasting && <PasteDialog onForms={setQueue} onClose={() => setPasting(false)} />}
      {current && (
        <ServerDialog
          key={waiting.length}
          folder={folder}
          initial={current}
          waiting={waiting.length}
          onClose={() => setQueue(waiting)}
        />
      )}
      {offer && <OfferDialog folder={folder} offer={offer} onClose={() => setOffer(undefined)} />}
    </>
  );
}

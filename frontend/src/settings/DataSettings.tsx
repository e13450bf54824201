import { useState } from "react";
import { useTranslation } from "react-i18next";
import { Data, Shell, useQuery } from "@/bridge";
import type { Merged } from "@/bridge/generated/history";
import { baseName } from "@/i18n";
import { Button, Card, Confirm, Dialog, ErrorNotice, InfoRow, Section, toast, useAttempt } from "@/ui";

/** The backend has been opened afresh, so nothing that the page holds is current. */
const reloadPage = () => location.reload();

export function DataSettings() {
  const { t } = useTranslation("settings");
  const { data: places } = useQuery(Data.GetPlaces, []);
  return (
    <>
      <BackupSection />
      <Section title={t("sent.title")}>
        {["chats", "engine", "app"].map((name) => (
          <InfoRow key={name} title={t(`sent.${name}`)} description={t(`sent.${name}Body`)} />
        ))}
      </Section>
      <Section title={t("stored.title")}>
        <InfoRow title={t("stored.data")} description={places?.dataDir} />
        <InfoRow title={t("stored.transcripts")} description={places?.claudeDir} />
        <InfoRow title={t("stored.keys")} description={t("stored.keychain")} />
      </Section>
      <EraseSection />
    </>
  );
}

function BackupSection() {
  const { t } = useTranslation("settings");
  const attempt = useAttempt();
  const [picked, setPicked] = useState("");
  const [merged, setMerged] = useState<Merged>();

  async function backUp() {
    const path = await Data.BackUp(t("backup.write"));
    if (path) toast(t("backup.written", { name: baseName(path) }));
  }

  async function pick() {
    const [path = ""] = await Shell.PickFiles(t("backup.restore"), []);
    setPicked(path);
  }

  const done = (
    <Button variant="primary" onClick={reloadPage}>
      {t("ui:done")}
    </Button>
  );
  return (
    <Section title={t("backup.title")}>
      <div>
        <InfoRow title={t("backup.label")} description={t("backup.hint")}>
          <Button busy={attempt.busy} onClick={() => attempt.run(backUp)}>
            {t("backup.write")}
          </Button>
          <Button disabled={attempt.busy} onClick={() => attempt.run(pick)}>
            {t("backup.restore")}
          </Button>
        </InfoRow>
        <ErrorNotice error={attempt.error} className="mx-4 mb-3" />
      </div>
      {picked && (
        <Confirm
          title={t("backup.restoreTitle")}
          description={t("backup.restoreBody")}
          confirmLabel={t("backup.restore")}
          onConfirm={() => Data.Restore(picked).then(setMerged)}
          onClose={() => setPicked("")}
        >
          <p className="font-medium wrap-anywhere">{baseName(picked)}</p>
        </Confirm>
      )}
      {merged && (
        <Dialog size="sm" title={t("backup.restoredTitle")} footer={done} onClose={reloadPage}>
          <p>
            {t("backup.added", { count: merged.added })} {merged.kept > 0 && t("backup.kept", { count: merged.kept })}
          </p>
        </Dialog>
      )}
    </Section>
  );
}

function EraseSection() {
  const { t } = useTranslation("settings");
  const [asking, setAsking] = useState(false);
  return (
    <Section title={t("erase.title")}>
      <InfoRow title={t("erase.label")} description={t("erase.hint")}>
        <Button onClick={() => setAsking(true)}>{t("erase.action")}</Button>
      </InfoRow>
      {asking && (
        <Confirm
          danger
          title={t("erase.confirmTitle")}
          description={t("erase.final")}
          confirmLabel={t("erase.action")}
          onConfirm={() => Data.Erase().then(reloadPage)}
          onClose={() => setAsking(false)}
        >
          <Card className="divide-y">
            <InfoRow title={t("erase.erased")} description={t("erase.removes")} />
            <InfoRow title={t("erase.kept")} description={t("erase.leaves")} />
          </Card>
        </Confirm>
      )}
    </Section>
  );
}

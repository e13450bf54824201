import { type SubmitEvent, useState } from "react";
import { useTranslation } from "react-i18next";
import { Setup, useQuery } from "@/bridge";
import { Button, ErrorNotice, Input, SettingRow, toast, useAttempt } from "@/ui";

/** The proxy and the company certificate, as rows of a card. */
export function NetworkRows() {
  const { t } = useTranslation("setup");
  const { data: network, error, reload } = useQuery(Setup.GetNetwork, [], ["network.changed"]);
  const [typed, setTyped] = useState<string>();
  const proxy = useAttempt();
  const certificate = useAttempt();
  if (!network) return <ErrorNotice error={error} onRetry={reload} />;

  function saveProxy(event: SubmitEvent) {
    event.preventDefault();
    if (typed === undefined) return;
    void proxy.run(async () => {
      await Setup.SetProxy(typed);
      setTyped(undefined);
      toast(t("network.proxySaved"));
    });
  }

  return (
    <>
      <SettingRow stacked label={t("network.proxy")} description={t("network.proxyHint")}>
        <form className="flex gap-2" onSubmit={saveProxy}>
          <Input
            placeholder="proxy.example.com:8080"
            value={typed ?? network.proxy}
            onChange={(event) => setTyped(event.target.value)}
          />
          <Button type="submit" busy={proxy.busy} disabled={typed === undefined}>
            {t("network.saveProxy")}
          </Button>
        </form>
        <ErrorNotice error={proxy.error} className="mt-2" />
      </SettingRow>
      <div>
        <SettingRow label={t("network.certificate")} description={network.certificate || t("network.certificateHint")}>
          {network.certificate ? (
            <Button onClick={() => certificate.run(Setup.RemoveCertificate)}>{t("ui:remove")}</Button>
          ) : (
            <Button onClick={() => certificate.run(() => Setup.ChooseCertificate(t("network.chooseCertificate")))}>
              {t("network.chooseCertificate")}
            </Button>
          )}
        </SettingRow>
        <ErrorNotice error={certificate.error} className="mx-4 mb-3" />
      </div>
    </>
  );
}

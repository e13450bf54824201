import { Check } from "lucide-react";
import { useTranslation } from "react-i18next";
import { ClaudeCodeOffer } from "@/account/ClaudeCodeOffer";
import { KeyForm } from "@/account/KeyForm";
import { KeyHelp } from "@/account/KeyHelp";
import type { Status } from "@/bridge/generated/install";
import { PracticeButton } from "@/practice/PracticeButton";
import { admit, useReadiness } from "@/state/readiness";
import { Button, Card, cn, Disclosure, Loading } from "@/ui";
import { EngineControls } from "./EngineControls";
import { NetworkRows } from "./NetworkRows";

/** The welcome, beside whichever step is still open. The app's start screen is the last step. */
export function FirstRun({ engine }: { engine: Status }) {
  const { t } = useTranslation("setup");
  const hasKey = useReadiness((state) => state.account?.inUse !== undefined);
  const step = engine.ready ? "key" : "engine";
  return (
    <main className="flex h-screen text-pretty cramped:block cramped:overflow-y-auto">
      <div className="flex w-2/5 max-w-xl flex-col overflow-y-auto border-r bg-sidebar px-8 py-6 @min-5xl/window:px-14 cramped:w-auto cramped:border-r-0 cramped:border-b cramped:py-3">
        <div className="my-auto">
          <img src="/icon.svg" alt="" className="-ml-1.5 mb-5 size-14 cramped:hidden short:hidden" />
          <h1 className="font-semibold text-2xl tracking-tight cramped:text-lg short:text-xl">{t("welcome.title")}</h1>
          <p className="mt-2 text-base text-ink-soft cramped:hidden short:text-sm">{t("welcome.lead")}</p>
          <ol aria-label={t("steps.label")} className="mt-8 flex flex-col gap-3.5 cramped:hidden short:my-4">
            <Step number={1} name="engine" done={engine.ready} current={step === "engine"} />
            <Step number={2} name="key" done={hasKey} current={step === "key"} />
            <Step number={3} name="folder" />
          </ol>
        </div>
        <Button size="sm" className="mb-3 self-start cramped:my-1.5" onClick={admit}>
          {t("welcome.later")}
        </Button>
        <p className="text-ink-faint text-xs">{t("welcome.runs")}</p>
      </div>
      <div className="flex min-w-0 flex-1 overflow-y-auto px-8 py-4">
        {engine.searching ? (
          <Loading />
        ) : (
          <div className="m-auto flex w-full max-w-md flex-col gap-4">
            <div>
              <h2 className="font-semibold text-xl tracking-tight">{t(`steps.${step}`)}</h2>
              <p className="mt-1 text-ink-soft">{t(`${step}.lead`)}</p>
            </div>
            {step === "engine" ? <EngineControls engine={engine} /> : <KeyStep />}
            <Disclosure label={t("network.ask")}>
              <Card className="divide-y">
                <NetworkRows />
              </Card>
            </Disclosure>
            {step === "key" && (
              <div className="flex flex-wrap items-center justify-between gap-3 border-t pt-4">
                <p className="flex-1 basis-40 text-ink-soft">{t("key.practice")}</p>
                <PracticeButton onStarted={admit} />
              </div>
            )}
          </div>
        )}
      </div>
    </main>
  );
}

function KeyStep() {
  return (
    <>
      <ClaudeCodeOffer />
      <KeyForm brief />
      <KeyHelp />
    </>
  );
}

function Step({ number, name, done, current }: { number: number; name: string; done?: boolean; current?: boolean }) {
  const { t } = useTranslation("setup");
  return (
    <li
      aria-current={current ? "step" : undefined}
      className={cn("flex items-center gap-3 text-base", current ? "font-medium" : "text-ink-soft")}
    >
      <span
        className={cn(
          "flex size-6 items-center justify-center rounded-full font-medium text-xs",
          done && "bg-success-soft text-success-ink",
          current && "bg-accent text-on-accent",
          !done && !current && "border border-line-strong",
        )}
      >
        {done ? <Check role="img" aria-label={t("steps.done")} className="size-3.5 stroke-3" /> : number}
      </span>
      {t(`steps.${name}`)}
    </li>
  );
}

import { Brain, ChevronDown, Zap } from "lucide-react";
import { useTranslation } from "react-i18next";
import { Chats } from "@/bridge";
import type { Setup, Thinking, ThinkingKind } from "@/bridge/generated/chat";
import type { Model } from "@/bridge/generated/claude";
import { useChat } from "@/chat";
import { formatPercent, formatWords } from "@/i18n";
import { Button, type Option, Popover, RadioGroup, Select, SettingRow, Switch, toastError } from "@/ui";
import { comparePrice } from "./price";
import { changeSetup } from "./setup";

/** The engine's name for whichever model it would pick. */
const defaultModel = "default";
const budgets = [2000, 8000, 16000, 31000];

function effortsOf(model?: Model): string[] {
  return (model?.supportsEffort && model.supportedEffortLevels) || [];
}

function allows(model: Model | undefined, kind: ThinkingKind): boolean {
  // The engine ignores a budget for a model that thinks as needed.
  if (kind === "budget") return !model?.supportsAdaptiveThinking;
  return kind !== "off" || model?.supportsThinkingOff !== false;
}

/** The model, and those of its options that it supports. */
export function ModelPicker({ chatId, models }: { chatId: string; models: Model[] }) {
  const { t } = useTranslation("composer");
  const setup = useChat(chatId, (state) => state.setup);
  const wanted = setup.model || defaultModel;
  const model = models.find(({ value }) => value === wanted) ?? models.find((m) => m.resolvedModel === wanted);
  const nameOf = (m: Model) => (m.value === defaultModel ? t("model.default") : m.displayName);
  const current = model ? nameOf(model) : setup.model || t("model.default");

  const pick = (value: string) => changeSetup(chatId, () => ({ model: value === defaultModel ? "" : value }));

  const trigger = (
    <Button
      variant="ghost"
      size="sm"
      icon={setup.fast ? Zap : undefined}
      aria-label={`${t("model.label")} ${current}`}
      title={current}
      className="min-w-0 shrink! @max-sm:shrink-0! @max-sm:px-1.5"
    >
      {/* With no room for its name, it shows a sign rather than a stump. */}
      {!setup.fast && <Brain className="@sm:hidden" />}
      <span className="truncate @max-md:hidden">{current}</span>
      <span className="truncate @max-sm:hidden @md:hidden">{setup.model ? current : t("model.label")}</span>
      <ChevronDown className="-mr-0.5 size-3.5 text-ink-faint @max-sm:hidden" />
    </Button>
  );
  return (
    <Popover
      onOpenChange={(open) => open && Chats.Warm(chatId).catch(toastError)}
      trigger={trigger}
      label={t("model.label")}
      side="top"
      align="end"
      className="w-[min(29rem,100vw-1rem)] p-0!"
    >
      {models.length === 0 && <p className="px-4 pt-4 text-ink-soft">{t("model.unknown")}</p>}
      <RadioGroup
        label={t("model.label")}
        value={model?.value}
        onChange={pick}
        options={models.map((m) => ({
          value: m.value,
          label: nameOf(m),
          description: <Description model={m} usual={models.find(({ value }) => value === defaultModel)} />,
        }))}
        className="p-4 empty:py-2"
      />
      {models.length > 0 && (
        <ModelOptions model={model} setup={setup} onChange={(change) => changeSetup(chatId, () => change)} />
      )}
    </Popover>
  );
}

function Description({ model, usual }: { model: Model; usual?: Model }) {
  const { t } = useTranslation("composer");
  const { text, times = 1, atLeast } = comparePrice(model, usual);
  return (
    <span title={model.description} className="text-xs">
      {text}
      {times !== 1 &&
        ` · ${t(times > 1 ? "model.dearer" : "model.cheaper", { times, share: formatPercent(times), context: atLeast ? "atLeast" : undefined })}`}
    </span>
  );
}

interface ModelOptionsProps {
  model?: Model;
  setup: Setup;
  onChange: (change: Partial<Setup>) => void;
}

function ModelOptions({ model, setup: { effort, thinking, fast }, onChange }: ModelOptionsProps) {
  const { t } = useTranslation("composer");
  const efforts = effortsOf(model);
  const think = (change: Partial<Thinking>) => onChange({ thinking: { ...thinking, ...change } });
  const ways: Option[] = [
    { value: "adaptive", label: t(model?.supportsAdaptiveThinking ? "thinking.adaptive" : "model.standard") },
    ...(allows(model, "budget") ? budgets : []).map((tokens) => ({
      value: String(tokens),
      label: t("thinking.budget", { words: formatWords(tokens) }),
    })),
    ...(allows(model, "off") ? [{ value: "off", label: t("thinking.off") }] : []),
  ];
  return (
    <div className="border-t py-1.5 *:py-1.5">
      {efforts.length > 0 && (
        <SettingRow label={t("effort.label")}>
          <Select
            value={effort}
            onChange={(level) => onChange({ effort: level })}
            options={[
              { value: "", label: t("model.standard") },
              ...efforts.map((level) => ({ value: level, label: t(`effort.${level}`, level) })),
            ]}
          />
        </SettingRow>
      )}
      {ways.length > 1 && (
        <SettingRow label={t("thinking.label")}>
          <Select
            value={thinking.kind === "budget" ? String(thinking.budgetTokens) : thinking.kind || "adaptive"}
            onChange={(way) =>
              think(way === "adaptive" || way === "off" ? { kind: way } : { kind: "budget", budgetTokens: Number(way) })
            }
            options={ways}
          />
        </SettingRow>
      )}
      {thinking.kind !== "off" && (
        <SettingRow label={t("thinking.shown")}>
          <Switch checked={!thinking.omitted} onChange={(shown) => think({ omitted: !shown })} />
        </SettingRow>
      )}
      {model?.supportsFastMode && (
        <SettingRow label={t("fast.label")} description={t("fast.hint")}>
          <Switch checked={fast} onChange={(on) => onChange({ fast: on })} />
        </SettingRow>
      )}
    </div>
  );
}

import type { TFunction } from "i18next";
import {
  ArrowRightLeft,
  Ban,
  BookOpen,
  CircleAlert,
  CircleHelp,
  CircleStop,
  CornerDownRight,
  Eraser,
  Gauge,
  GitBranch,
  Info,
  KeyRound,
  Link2,
  type LucideIcon,
  Save,
  Shrink,
  SquareSlash,
  TextQuote,
  Undo2,
  Webhook,
} from "lucide-react";
import type { Notice } from "@/bridge/generated/timeline";
import { formatDateTime, formatPercent, formatWords, modelName } from "@/i18n";
import { inWords } from "./sentences";

export interface Wording {
  icon: LucideIcon;
  sentence: string;
  /**
   * A "line" keeps the engine's own text behind a fold, and an "open" one shows it at once.
   * A "divider" parts the conversation. An "alert" is a failure or needs the user.
   */
  form: "line" | "open" | "divider" | "alert";
  busy?: boolean;
  /** The sentence is the notice's own text. */
  saysAll?: boolean;
  /** The section of Settings that fixes it. */
  settings?: "account" | "advanced";
}

function rateLimit(t: TFunction, { status, errorCode, resetsAtMs, utilization }: Record<string, string>): Wording {
  const reached = status === "rejected";
  const sentences = [
    errorCode ? t("rateLimit.credit") : t(reached ? "rateLimit.reached" : "rateLimit.near"),
    !reached && Number(utilization) > 0 && t("rateLimit.used", { used: formatPercent(Number(utilization)) }),
    Number(resetsAtMs) > 0 && t("rateLimit.resets", { time: formatDateTime(Number(resetsAtMs)) }),
  ];
  return {
    icon: Gauge,
    sentence: sentences.filter(Boolean).join(" "),
    form: reached ? "alert" : "line",
    settings: "account",
  };
}

/** Our own words for a notice. `t` has the key prefix "notice". */
export function wordNotice(t: TFunction, { code, values = {}, text = "" }: Notice): Wording {
  const line = (icon: LucideIcon, key: string | string[], more: Record<string, unknown> = {}): Wording => ({
    icon,
    sentence: t(key, { replace: { ...values, ...more }, count: Number(more.count ?? 0) }),
    form: "line",
  });
  const alert = (key: string | string[], more?: Record<string, unknown>): Wording => ({
    ...line(CircleAlert, key, more),
    form: "alert",
  });

  switch (code) {
    case "interrupted":
      return line(CircleStop, "interrupted");
    case "cleared":
      return { ...line(Eraser, "cleared"), form: "divider" };
    case "branched":
      return { ...line(GitBranch, "branched"), form: "divider" };
    case "compacted": {
      const sizes = { before: formatWords(Number(values.before)), after: formatWords(Number(values.after)) };
      return line(Shrink, Number(values.before) > 0 && Number(values.after) > 0 ? "compactedFrom" : "compacted", sizes);
    }
    case "commandOutput":
      return { ...line(SquareSlash, "commandOutput"), form: "open" };
    case "taskEnded": {
      const ended = t([`taskEnded.${values.status}`, "taskEnded.completed"]);
      // One that joined another turn started none.
      return {
        icon: CornerDownRight,
        sentence: values.joined ? ended : t("taskEnded.wentOn", { ended }),
        form: "line",
      };
    }
    case "apiError":
      // While it still stands in the way, the chat's problem offers the fix.
      return line(CircleAlert, [`apiError.${values.category}`, "apiError.unknown"]);
    case "info":
    case "toolSummary":
      return { icon: code === "info" ? Info : TextQuote, sentence: text, form: "line", saysAll: true };
    case "fallback":
      return line(ArrowRightLeft, "fallback", { from: modelName(values.from ?? ""), to: modelName(values.to ?? "") });
    case "refusal":
      return line(Ban, values.to ? "refusalTakenOver" : "refusal", { to: modelName(values.to ?? "") });
    case "retracted":
      return line(Undo2, "retracted");
    case "hook":
      return { ...line(Webhook, [`hook.${values.outcome}`, "hook.error"]), busy: values.outcome === "running" };
    case "rateLimit":
      return rateLimit(t, values);
    case "signIn":
      if (values.state === "failed") return { ...alert("signIn.failed"), settings: "account" };
      return {
        ...line(KeyRound, [`signIn.${values.state}`, "signIn.working"]),
        form: "open",
        busy: values.state === "working",
      };
    case "filesPersisted":
      if (Number(values.failed) > 0) return alert("filesNotSaved", { count: values.failed });
      return line(Save, "filesSaved", { count: values.saved });
    case "writesLost":
      return alert("writesLost");
    case "memory":
      return line(BookOpen, "memory", { count: values.count });
    case "denied":
      return line(Ban, "denied", { tool: inWords(values.tool ?? "") });
    case "limit":
      return { ...alert([`limit.${values.which}`, "limit.turns"]), settings: "advanced" };
    case "links":
      return { ...line(Link2, "links"), form: "open" };
    case "unknown":
      return line(CircleHelp, "unknown");
    default:
      return code satisfies never;
  }
}

import { useTranslation } from "react-i18next";
import type { Notice as NoticeData } from "@/bridge/generated/timeline";
import { Markdown } from "@/markdown";
import { openScreen } from "@/state/navigation";
import { Button, Disclosure, Notice } from "@/ui";
import { useFold } from "./context";
import { Line } from "./Line";
import { Links } from "./Links";
import { wordNotice } from "./notices";
import { Output } from "./Output";

/** Something that neither the user nor the model said. */
export function NoticeView({ foldKey, notice }: { foldKey: string; notice: NoticeData }) {
  const { t } = useTranslation("conversation", { keyPrefix: "notice" });
  const { icon: Icon, sentence, form, busy, saysAll, settings } = wordNotice(t, notice);
  const fold = useFold(foldKey, form === "open");
  const text = saysAll ? "" : notice.text;

  if (form === "divider") {
    return (
      <div className="flex items-center gap-2 py-3 text-ink-faint text-xs before:mr-1 before:flex-1 before:border-t after:ml-1 after:flex-1 after:border-t">
        <Icon className="size-3.5" />
        {sentence}
      </div>
    );
  }
  if (form === "alert") {
    const fix = settings && (
      <Button size="sm" onClick={() => openScreen("settings", settings)}>
        {t("openSettings")}
      </Button>
    );
    return (
      <Notice tone="attention" icon={Icon} actions={fix} className="my-1">
        {sentence}
        {text && (
          <Disclosure label={t("details")} className="mt-1 text-xs">
            <p className="cursor-text whitespace-pre-wrap text-ink-soft">{text}</p>
          </Disclosure>
        )}
      </Notice>
    );
  }
  const isProse = notice.code === "compacted" || (notice.code === "commandOutput" && /^#+ /.test(text ?? ""));
  return (
    <Line icon={Icon} busy={busy} label={sentence} fold={text || notice.links?.length ? fold : undefined}>
      {text && (isProse ? <Markdown text={text} /> : <Output text={text} />)}
      <Links links={notice.links} />
    </Line>
  );
}

import { clsx } from "clsx";
import { CircleAlert, CircleCheck, Info, type LucideIcon, ShieldAlert, TriangleAlert } from "lucide-react";
import type { ComponentProps, ReactNode } from "react";
import { useTranslation } from "react-i18next";
import { errorDetail, errorMessage } from "@/i18n";
import type { Tone } from "./Badge";
import { Button } from "./Button";
import { Disclosure } from "./Disclosure";

const tones: Record<Tone, { frame: string; ink: string; icon: LucideIcon }> = {
  neutral: { frame: "border-transparent bg-hover", ink: "text-ink-faint", icon: Info },
  accent: { frame: "border-transparent bg-accent-soft", ink: "text-accent-ink", icon: Info },
  success: { frame: "border-transparent bg-success-soft", ink: "text-success-ink", icon: CircleCheck },
  attention: { frame: "border-attention-line bg-attention-soft", ink: "text-attention-ink", icon: TriangleAlert },
  danger: { frame: "border-danger-line bg-danger-soft", ink: "text-danger-ink", icon: ShieldAlert },
};

interface NoticeProps extends Omit<ComponentProps<"div">, "title"> {
  tone?: Tone;
  icon?: LucideIcon;
  title?: ReactNode;
  /** Small buttons that deal with it. */
  actions?: ReactNode;
}

export function Notice({ tone = "neutral", icon, title, actions, className, children, ...rest }: NoticeProps) {
  const Icon = icon ?? tones[tone].icon;
  return (
    <div
      className={clsx("flex gap-2.5 rounded-xl border px-3.5 py-2 text-pretty text-sm", tones[tone].frame, className)}
      {...rest}
    >
      <Icon className={clsx("mt-1.5", tones[tone].ink)} />
      <div className="flex min-w-0 flex-1 flex-wrap items-start gap-x-4 gap-y-1">
        <div className="min-w-0 flex-1 basis-44 py-1 wrap-anywhere">
          {title && <div className="font-medium">{title}</div>}
          {children && <div className={clsx(title && "text-ink-soft")}>{children}</div>}
        </div>
        {actions && <div className="flex flex-wrap gap-2">{actions}</div>}
      </div>
    </div>
  );
}

interface ErrorNoticeProps {
  /** Whatever a call threw. Nothing is drawn while there is none. */
  error: unknown;
  onRetry?: () => void;
  actions?: ReactNode;
  className?: string;
}

/** Says what went wrong in the user's language, with the technical cause on request. */
export function ErrorNotice({ error, onRetry, actions, className }: ErrorNoticeProps) {
  const { t } = useTranslation("ui");
  if (!error) return null;
  const detail = errorDetail(error);
  const buttons = (onRetry || actions) && (
    <>
      {actions}
      {onRetry && (
        <Button size="sm" onClick={() => onRetry()}>
          {t("tryAgain")}
        </Button>
      )}
    </>
  );
  return (
    <Notice role="alert" tone="attention" icon={CircleAlert} actions={buttons} className={className}>
      {errorMessage(error)}
      {detail && (
        <Disclosure label={t("details")} className="mt-1 text-xs">
          <pre className="max-h-40 overflow-y-auto whitespace-pre-wrap text-ink-soft">{detail}</pre>
        </Disclosure>
      )}
    </Notice>
  );
}

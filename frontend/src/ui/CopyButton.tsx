import { Check, Copy } from "lucide-react";
import { useEffect, useState } from "react";
import { useTranslation } from "react-i18next";
import { Shell } from "@/bridge";
import { IconButton } from "./Button";
import { toastError } from "./Toaster";

const confirmedMs = 1500;

interface CopyButtonProps {
  /** The text, or a way to get it at the click. */
  text: string | (() => string | Promise<string>);
  label?: string;
  className?: string;
}

export function CopyButton({ text, label, className }: CopyButtonProps) {
  const { t } = useTranslation("ui");
  const [copied, setCopied] = useState(false);
  useEffect(() => {
    if (!copied) return;
    const timer = setTimeout(() => setCopied(false), confirmedMs);
    return () => clearTimeout(timer);
  }, [copied]);

  async function copy() {
    await Shell.Copy(typeof text === "string" ? text : await text());
    setCopied(true);
  }

  return (
    <IconButton
      size="sm"
      icon={copied ? Check : Copy}
      label={copied ? t("copied") : (label ?? t("copy"))}
      className={className}
      onClick={() => copy().catch(toastError)}
    />
  );
}

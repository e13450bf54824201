import { GraduationCap } from "lucide-react";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import { Practice } from "@/bridge";
import { openChat } from "@/state/navigation";
import { Button, type ButtonProps, toastError } from "@/ui";

/** Starts a practice chat in a fresh sample folder. */
export function PracticeButton({ variant, onStarted }: Pick<ButtonProps, "variant"> & { onStarted?: () => void }) {
  const { t } = useTranslation("practice");
  const [starting, setStarting] = useState(false);

  async function start() {
    setStarting(true);
    try {
      openChat(await Practice.Start());
      onStarted?.();
    } catch (error) {
      toastError(error);
    } finally {
      setStarting(false);
    }
  }
  return (
    <Button variant={variant} icon={GraduationCap} busy={starting} onClick={start}>
      {t("start")}
    </Button>
  );
}

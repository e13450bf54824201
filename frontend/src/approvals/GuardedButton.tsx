import { type KeyboardEvent, useState } from "react";
import { useTranslation } from "react-i18next";
import { Button, type ButtonProps, cn } from "@/ui";

interface GuardedButtonProps extends Omit<ButtonProps, "onClick"> {
  armed: boolean;
  /** Makes Enter do no more than say that Space presses the button. */
  ignoreEnter?: boolean;
  onPress: () => void;
}

/** A button that can hold focus, but does nothing until it is armed. */
export function GuardedButton({ armed, ignoreEnter, onPress, className, children, ...rest }: GuardedButtonProps) {
  const { t } = useTranslation("approvals");
  const [triedEnter, setTriedEnter] = useState(false);

  function screenEnter(event: KeyboardEvent) {
    if (event.key !== "Enter") return;
    if (ignoreEnter || event.repeat) event.preventDefault();
    if (ignoreEnter) setTriedEnter(true);
  }

  return (
    <Button
      aria-disabled={!armed}
      aria-keyshortcuts={ignoreEnter ? "Space" : undefined}
      className={cn("relative", className)}
      onClick={() => armed && onPress()}
      onKeyDown={screenEnter}
      onBlurCapture={() => setTriedEnter(false)}
      {...rest}
    >
      {children}
      {triedEnter && (
        <span
          aria-hidden
          className="pointer-events-none absolute bottom-full mb-2 rounded-md bg-ink px-2 py-1 font-normal text-canvas text-xs"
        >
          {t("pressSpace")}
        </span>
      )}
    </Button>
  );
}

import { Button, type ButtonProps } from "@/ui";

interface GuardedButtonProps extends Omit<ButtonProps, "onClick"> {
  armed: boolean;
  /** Makes Enter do nothing. Space still presses the button. */
  ignoreEnter?: boolean;
  onPress: () => void;
}

/** A button that can hold focus, but does nothing until it is armed. */
export function GuardedButton({ armed, ignoreEnter, onPress, ...rest }: GuardedButtonProps) {
  return (
    <Button
      aria-disabled={!armed}
      onClick={() => armed && onPress()}
      onKeyDown={(event) => event.key === "Enter" && (ignoreEnter || event.repeat) && event.preventDefault()}
      {...rest}
    />
  );
}

import { clsx } from "clsx";
import { ChevronDown } from "lucide-react";
import { useId } from "react";
import { Button } from "./Button";
import type { ChoiceProps } from "./Choice";
import { useControlProps } from "./Field";
import { Menu, MenuRadioGroup } from "./Menu";

interface SelectProps<Value extends string> extends ChoiceProps<Value> {
  placeholder?: string;
  /** "ghost" is the quiet picker of a toolbar. */
  variant?: "secondary" | "ghost";
}

/** A button that shows the current choice and opens a menu of the others. Its name is the label, then the choice. */
export function Select<Value extends string>({ placeholder, variant = "secondary", ...choice }: SelectProps<Value>) {
  const id = useId();
  const control = useControlProps();
  const current = choice.options.find((option) => option.value === choice.value);
  const trigger = (
    <Button
      variant={variant}
      size={variant === "ghost" ? "sm" : "md"}
      icon={current?.icon}
      disabled={choice.disabled}
      className={clsx("max-w-full", choice.className)}
      {...control}
      aria-labelledby={`${choice.label ? `${id}-label` : control["aria-labelledby"]} ${id}`}
    >
      <span id={`${id}-label`} hidden>
        {choice.label}
      </span>
      <span id={id} className={clsx("flex-1 truncate text-left", variant === "secondary" && "font-normal")}>
        {current?.label ?? placeholder}
      </span>
      <ChevronDown className="-mr-0.5 size-3.5 text-ink-faint" />
    </Button>
  );
  return (
    <Menu trigger={trigger}>
      <MenuRadioGroup {...choice} />
    </Menu>
  );
}

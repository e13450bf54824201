import { clsx } from "clsx";
import { Check, type LucideIcon, Minus } from "lucide-react";
import { Checkbox as BaseCheckbox, RadioGroup as BaseRadio, Switch as BaseSwitch } from "radix-ui";
import { type ReactNode, useId } from "react";
import { useControlProps } from "./Field";

/** One choice of a RadioGroup, Select, Segmented or MenuRadioGroup. */
export interface Option<Value extends string = string> {
  value: Value;
  label: ReactNode;
  description?: ReactNode;
  icon?: LucideIcon;
  disabled?: boolean;
}

export interface ChoiceProps<Value extends string> {
  value: Value | undefined;
  onChange: (value: Value) => void;
  options: readonly Option<Value>[];
  /** The accessible name, when no Field or SettingRow gives one. */
  label?: string;
  disabled?: boolean;
  className?: string;
}

interface SwitchProps {
  checked: boolean;
  onChange: (checked: boolean) => void;
  /** The accessible name, when no Field or SettingRow gives one. */
  label?: string;
  disabled?: boolean;
}

export function Switch({ checked, onChange, label, disabled }: SwitchProps) {
  return (
    <BaseSwitch.Root
      checked={checked}
      onCheckedChange={onChange}
      disabled={disabled}
      aria-label={label}
      className="h-5 w-8.5 shrink-0 rounded-full bg-control p-0.5 disabled:opacity-45 aria-checked:bg-accent"
      {...useControlProps()}
    >
      <BaseSwitch.Thumb className="block size-4 rounded-full bg-on-accent transition-transform data-[state=checked]:translate-x-3.5" />
    </BaseSwitch.Root>
  );
}

const tickBox =
  "mt-0.5 flex size-4 shrink-0 items-center justify-center border border-control bg-surface text-on-accent disabled:opacity-45 not-data-[state=unchecked]:border-accent not-data-[state=unchecked]:bg-accent";

function Caption({ id, label, description }: { id: string; label: ReactNode; description?: ReactNode }) {
  return (
    <div className="min-w-0 flex-1">
      <label htmlFor={id} className="block wrap-anywhere">
        {label}
      </label>
      {description && <div className="text-ink-faint">{description}</div>}
    </div>
  );
}

interface CheckboxProps {
  checked: boolean | "indeterminate";
  onChange: (checked: boolean) => void;
  /** Shown beside the box. Without it, give an `aria-label`. */
  label?: ReactNode;
  description?: ReactNode;
  "aria-label"?: string;
  disabled?: boolean;
  className?: string;
}

export function Checkbox({ onChange, label, description, className, ...rest }: CheckboxProps) {
  const id = useId();
  const Tick = rest.checked === "indeterminate" ? Minus : Check;
  return (
    <div className={clsx("flex gap-2.5", className)}>
      <BaseCheckbox.Root
        id={id}
        onCheckedChange={(checked) => onChange(checked === true)}
        className={clsx(tickBox, "rounded")}
        {...rest}
      >
        <BaseCheckbox.Indicator>
          <Tick className="size-3 stroke-3" />
        </BaseCheckbox.Indicator>
      </BaseCheckbox.Root>
      {label && <Caption id={id} label={label} description={description} />}
    </div>
  );
}

export function RadioGroup<Value extends string>(props: ChoiceProps<Value>) {
  const id = useId();
  return (
    <BaseRadio.Root
      value={props.value ?? null}
      onValueChange={(value) => props.onChange(value as Value)}
      disabled={props.disabled}
      aria-label={props.label}
      className={clsx("flex flex-col gap-2.5", props.className)}
      {...useControlProps()}
    >
      {props.options.map(({ value, label, description, disabled }) => (
        <div key={value} className="flex gap-2.5">
          <BaseRadio.Item id={id + value} value={value} disabled={disabled} className={clsx(tickBox, "rounded-full")}>
            <BaseRadio.Indicator className="size-1.5 rounded-full bg-on-accent" />
          </BaseRadio.Item>
          <Caption id={id + value} label={label} description={description} />
        </div>
      ))}
    </BaseRadio.Root>
  );
}

/** A few short choices side by side. */
export function Segmented<Value extends string>(props: ChoiceProps<Value>) {
  return (
    <BaseRadio.Root
      value={props.value ?? null}
      onValueChange={(value) => props.onChange(value as Value)}
      disabled={props.disabled}
      aria-label={props.label}
      orientation="horizontal"
      className={clsx("inline-flex max-w-full shrink-0 flex-wrap rounded-lg bg-hover p-0.5", props.className)}
      {...useControlProps()}
    >
      {props.options.map(({ value, label, icon: Icon, disabled }) => (
        <BaseRadio.Item
          key={value}
          value={value}
          disabled={disabled}
          className="flex h-7 flex-auto items-center justify-center gap-1.5 whitespace-nowrap rounded-md px-3 font-medium text-ink-soft disabled:opacity-45 aria-checked:bg-raised aria-checked:text-ink aria-checked:shadow-card aria-checked:inset-ring aria-checked:inset-ring-line-strong dark:aria-checked:bg-line-strong"
        >
          {Icon && <Icon />}
          {label}
        </BaseRadio.Item>
      ))}
    </BaseRadio.Root>
  );
}

import { clsx } from "clsx";
import { Tabs as Base } from "radix-ui";
import type { ReactNode } from "react";
import type { Option } from "./Choice";

interface TabsProps<Value extends string> {
  label: string;
  value: Value;
  onChange: (value: Value) => void;
  tabs: readonly Option<Value>[];
  /** Shown at the far end of the tab bar. */
  actions?: ReactNode;
  className?: string;
  barClassName?: string;
  /** The current tab's content. */
  children: ReactNode;
}

export function Tabs<Value extends string>(props: TabsProps<Value>) {
  return (
    <Base.Root
      value={props.value}
      onValueChange={(value) => props.onChange(value as Value)}
      className={clsx("flex min-h-0 flex-col", props.className)}
    >
      <div className={clsx("flex shrink-0 items-center justify-between gap-1", props.barClassName ?? "mb-4")}>
        <Base.List aria-label={props.label} className="flex min-w-0 flex-wrap gap-0.5">
          {props.tabs.map(({ value, label, icon: Icon, disabled }) => (
            <Base.Trigger
              key={value}
              value={value}
              disabled={disabled}
              className="flex h-7 items-center gap-1.5 whitespace-nowrap rounded-md @max-xl/screen:px-1.75 px-2.5 font-medium text-ink-soft hover:text-ink disabled:opacity-45 aria-selected:bg-selected aria-selected:text-ink"
            >
              {Icon && <Icon />}
              {label}
            </Base.Trigger>
          ))}
        </Base.List>
        {props.actions}
      </div>
      <Base.Content
        value={props.value}
        className="flex min-h-0 flex-1 flex-col @3xs/screen:rounded-lg -outline-offset-2 @3xs/screen:outline-offset-8"
      >
        {props.children}
      </Base.Content>
    </Base.Root>
  );
}

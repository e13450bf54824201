import { clsx } from "clsx";
import { Check, type LucideIcon } from "lucide-react";
import { DropdownMenu as Base } from "radix-ui";
import type { ComponentProps, ReactElement, ReactNode } from "react";
import type { ChoiceProps, Option } from "./Choice";
import { formatShortcut } from "./keys";

/** The look of anything that floats over the page, and of a row in it. */
export const floatingClass =
  "z-50 rounded-xl border bg-raised shadow-float outline-none dark:not-[.border-danger-line]:border-line-strong";
export const menuItemClass =
  "flex select-none items-start gap-2.5 rounded-lg px-2.5 py-1.5 outline-none data-highlighted:bg-hover aria-disabled:opacity-45 data-[selected=true]:bg-hover";

interface MenuProps extends Omit<ComponentProps<typeof Base.Content>, "asChild"> {
  /** A Button or IconButton. */
  trigger: ReactElement;
  open?: boolean;
  onOpenChange?: (open: boolean) => void;
}

export function Menu({ trigger, open, onOpenChange, className, ...content }: MenuProps) {
  return (
    <Base.Root modal={false} open={open} onOpenChange={onOpenChange}>
      <Base.Trigger asChild>{trigger}</Base.Trigger>
      <Base.Portal>
        <Base.Content
          align="start"
          sideOffset={6}
          collisionPadding={8}
          className={clsx(
            floatingClass,
            "max-h-(--radix-popper-available-height) min-w-48 max-w-[min(22rem,100vw-1rem)] overflow-y-auto p-1",
            className,
          )}
          {...content}
        />
      </Base.Portal>
    </Base.Root>
  );
}

function Row({ icon: Icon, label, description }: Pick<Option, "icon" | "label" | "description">) {
  return (
    <>
      {Icon && <Icon className="mt-0.5 opacity-75" />}
      <span className="min-w-0 flex-1 wrap-anywhere">
        {label}
        {description && <span className="block text-ink-faint text-xs">{description}</span>}
      </span>
    </>
  );
}

function Tick() {
  return (
    <span className="mt-0.5 size-4 text-accent-ink">
      <Base.ItemIndicator>
        <Check />
      </Base.ItemIndicator>
    </span>
  );
}

interface MenuItemProps {
  onSelect: (event: Event) => void;
  icon?: LucideIcon;
  description?: ReactNode;
  shortcut?: string;
  danger?: boolean;
  disabled?: boolean;
  children: ReactNode;
}

export function MenuItem({ icon, description, shortcut, danger, children, ...rest }: MenuItemProps) {
  return (
    <Base.Item className={clsx(menuItemClass, danger && "text-danger-ink")} {...rest}>
      <Row icon={icon} label={children} description={description} />
      {shortcut && <span className="ml-4 text-ink-faint">{formatShortcut(shortcut)}</span>}
    </Base.Item>
  );
}

interface MenuCheckboxProps extends Pick<MenuItemProps, "icon" | "description" | "disabled" | "children"> {
  checked: boolean;
  onChange: (checked: boolean) => void;
}

export function MenuCheckbox({ icon, description, onChange, children, ...rest }: MenuCheckboxProps) {
  return (
    <Base.CheckboxItem className={menuItemClass} onCheckedChange={onChange} {...rest}>
      <Row icon={icon} label={children} description={description} />
      <Tick />
    </Base.CheckboxItem>
  );
}

export function MenuRadioGroup<Value extends string>({ value, onChange, options, label }: ChoiceProps<Value>) {
  return (
    <Base.RadioGroup aria-label={label} value={value} onValueChange={(chosen) => onChange(chosen as Value)}>
      {options.map((option) => (
        <Base.RadioItem key={option.value} value={option.value} disabled={option.disabled} className={menuItemClass}>
          <Row {...option} />
          <Tick />
        </Base.RadioItem>
      ))}
    </Base.RadioGroup>
  );
}

export function MenuSeparator() {
  return <Base.Separator className="-mx-1 my-1 border-t" />;
}

import { clsx } from "clsx";
import { Popover as Base } from "radix-ui";
import type { ComponentProps, ReactElement } from "react";
import { floatingClass } from "./Menu";

interface PopoverProps extends Omit<ComponentProps<typeof Base.Content>, "asChild"> {
  trigger: ReactElement;
  /** The accessible name. */
  label: string;
  open?: boolean;
  onOpenChange?: (open: boolean) => void;
}

export function Popover({ trigger, label, open, onOpenChange, className = "w-80", ...content }: PopoverProps) {
  return (
    <Base.Root open={open} onOpenChange={onOpenChange}>
      <Base.Trigger asChild>{trigger}</Base.Trigger>
      <Base.Portal>
        <Base.Content
          aria-label={label}
          sideOffset={6}
          collisionPadding={8}
          className={clsx(floatingClass, "max-h-(--radix-popper-available-height) overflow-y-auto p-4", className)}
          {...content}
        />
      </Base.Portal>
    </Base.Root>
  );
}

import { Tooltip as Base } from "radix-ui";
import type { ReactElement, ReactNode } from "react";
import { formatShortcut } from "./keys";

interface TooltipProps {
  label: ReactNode;
  shortcut?: string;
  side?: "top" | "right" | "bottom" | "left";
  children: ReactElement;
}

export function Tooltip({ label, shortcut, side, children }: TooltipProps) {
  return (
    <Base.Provider delayDuration={450} disableHoverableContent>
      <Base.Root>
        {/* Focus handed back by a closing menu or dialog is no request for a tooltip. */}
        <Base.Trigger asChild onFocus={(event) => event.relatedTarget ?? event.preventDefault()}>
          {children}
        </Base.Trigger>
        <Base.Portal>
          <Base.Content
            side={side}
            sideOffset={6}
            collisionPadding={8}
            className="z-50 max-w-80 rounded-md bg-ink px-2 py-1 text-canvas text-xs wrap-anywhere"
          >
            {label}
            {shortcut && <span className="ml-2 opacity-75">{formatShortcut(shortcut)}</span>}
          </Base.Content>
        </Base.Portal>
      </Base.Root>
    </Base.Provider>
  );
}

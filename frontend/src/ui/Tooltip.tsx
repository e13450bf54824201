import { Portal, Slot } from "radix-ui";
import { Popper } from "radix-ui/internal";
import { type ReactElement, type ReactNode, useEffect, useMemo, useState } from "react";
import { formatShortcut } from "./keys";

const delayMs = 450;

interface TipProps {
  label: ReactNode;
  hint?: string;
  shortcut?: string;
  side?: "top" | "right" | "bottom" | "left";
}

function Tip({ anchor, label, hint, shortcut, side = "top" }: TipProps & { anchor: Element }) {
  const [shown, setShown] = useState(false);
  const anchorRef = useMemo(() => ({ current: anchor }), [anchor]);
  useEffect(() => {
    const timer = setTimeout(() => setShown(true), delayMs);
    const listening = new AbortController();
    const dismiss = () => {
      clearTimeout(timer);
      setShown(false);
    };
    for (const type of ["keydown", "pointerdown", "wheel"]) {
      addEventListener(type, dismiss, { capture: true, passive: true, signal: listening.signal });
    }
    return () => {
      clearTimeout(timer);
      listening.abort();
    };
  }, []);

  // It would lie over the menu that its button has opened.
  if (!shown || anchor.matches("[aria-haspopup][aria-expanded=true]")) return null;
  return (
    <Popper.Root>
      <Popper.Anchor virtualRef={anchorRef} />
      <Portal.Root aria-hidden className="pointer-events-none">
        <Popper.Content
          side={side}
          sideOffset={6}
          collisionPadding={8}
          className="z-50 max-w-80 rounded-md bg-ink px-2 py-1 text-canvas text-xs wrap-anywhere"
        >
          {label}
          {shortcut && <span className="ml-2 opacity-75">{formatShortcut(shortcut)}</span>}
          {hint && <p className="opacity-75">{hint}</p>}
        </Popper.Content>
      </Portal.Root>
    </Popper.Root>
  );
}

/**
 * Shows sighted users what an element's accessible name says. Every row of a conversation has
 * several, so nothing is built until the pointer or the Tab key arrives.
 */
export function Tooltip({ children, ...tip }: TipProps & { children: ReactElement }) {
  const [anchor, setAnchor] = useState<Element>();
  return (
    <>
      <Slot.Root
        onPointerEnter={({ currentTarget }) => setAnchor(currentTarget)}
        onPointerLeave={() => setAnchor(undefined)}
        onKeyUp={({ key, currentTarget }) => key === "Tab" && setAnchor(currentTarget)}
        onBlur={() => setAnchor(undefined)}
      >
        {children}
      </Slot.Root>
      {anchor && <Tip anchor={anchor} {...tip} />}
    </>
  );
}

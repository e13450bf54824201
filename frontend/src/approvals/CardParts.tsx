import type { ReactNode } from "react";

/** The part of a card that scrolls, so that its buttons stay in view. In a short window the whole card does. */
export function CardBody({ children }: { children: ReactNode }) {
  return (
    <div
      // biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard has to be able to scroll it
      tabIndex={0}
      className="scroll-edges -m-1 flex min-h-0 flex-col gap-2.5 overflow-y-auto p-1 [--scroll-ground:var(--color-surface)] *:shrink-0"
    >
      {children}
    </div>
  );
}

export function CardButtons({ children }: { children: ReactNode }) {
  return <div className="flex flex-wrap items-center justify-end gap-2">{children}</div>;
}

import type { ReactNode } from "react";
import { MoreBelow } from "@/ui";

/** The part of a card that scrolls, so that its buttons stay in view. In a short window the whole card does. */
export function CardBody({ children }: { children: ReactNode }) {
  return (
    <div
      // biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard has to be able to scroll it
      tabIndex={0}
      className="-m-1 min-h-0 scroll-py-1 overflow-y-auto rounded-lg p-1"
    >
      <div className="flex flex-col gap-2.5">{children}</div>
      <MoreBelow />
    </div>
  );
}

export function CardButtons({ children }: { children: ReactNode }) {
  return <div className="flex flex-wrap items-center justify-end gap-x-2 gap-y-1">{children}</div>;
}

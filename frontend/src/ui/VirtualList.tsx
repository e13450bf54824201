import { clsx } from "clsx";
import type { Ref } from "react";
import { VList, type VListHandle, type VListProps } from "virtua";

/** For the box that scrolls a `Virtualizer`, which would otherwise drop any click that comes just after a scroll. */
export const takesClicksClass = "*:[pointer-events:inherit]!";

/** A scrolling list that draws only the rows in view. */
export function VirtualList<Row>({ className, ...list }: VListProps<Row> & { ref?: Ref<VListHandle> }) {
  return <VList className={clsx(takesClicksClass, className)} {...list} />;
}

import type { ComponentProps } from "react";
import { cn } from "@/ui";
import { useSought } from "./context";

/** Wraps an item's content, and frames it when it is the one that the user jumped to. */
export function Sought({ itemId = "", className, ...rest }: ComponentProps<"div"> & { itemId?: string }) {
  const sought = useSought(itemId) !== undefined;
  return (
    <div
      data-sought={sought || undefined}
      className={cn(sought && "-mx-2 rounded-r-sm px-2 shadow-[inset_2px_0_var(--color-accent-ink)]", className)}
      {...rest}
    />
  );
}

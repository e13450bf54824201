import { create } from "zustand";

interface Selection {
  /** Undefined unless the user is choosing several chats. */
  chosen?: ReadonlySet<string>;
  /** Where a run chosen with Shift begins. */
  anchor?: string;
}

export const useSelection = create<Selection>(() => ({}));

export function select(ids: readonly string[]): void {
  useSelection.setState({ chosen: new Set(ids) });
}

export function endSelection(): void {
  useSelection.setState({}, true);
}

export function toggle(id: string): void {
  const chosen = new Set(useSelection.getState().chosen);
  if (!chosen.delete(id)) chosen.add(id);
  useSelection.setState({ chosen, anchor: id });
}

/** Adds the chats in `order` from the anchor, or else from `fallback`, up to `id`. */
export function extend(order: readonly string[], id: string, fallback = id): void {
  const { chosen = [], anchor = fallback } = useSelection.getState();
  const to = order.indexOf(id);
  const from = order.includes(anchor) ? order.indexOf(anchor) : to;
  select([...chosen, ...order.slice(Math.min(from, to), Math.max(from, to) + 1)]);
}

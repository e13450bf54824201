import type { Decision } from "@/bridge/generated/timeline";

/** A past decision, under the item it was about. */
export function DecisionNote(_props: { decision: Decision }) {
  return null;
}

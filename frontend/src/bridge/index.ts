export { Fault, on, onDrop, onGap } from "./client";
export * from "./generated/services";
export { type Query, useEvent, useQuery } from "./hooks";

export { inTurn } from "./inTurn";

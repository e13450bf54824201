export { Fault, on, onGap } from "./client";
export * from "./generated/services";
export { type Query, useEvent, useQuery } from "./hooks";

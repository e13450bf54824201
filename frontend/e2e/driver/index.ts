export type { App } from "./app";
export type { Locator, Text } from "./locator";
export { Machine, newMachine } from "./machine";
export * from "./model";
export { built, frontend, pinnedEngine, referenceServer } from "./paths";
export { serve } from "./serve";
export { TerminalSession } from "./terminal";
export { until } from "./wait";

export { Fault, on, onGap } from "./client";
export * from "./generated/services";

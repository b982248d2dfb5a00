export * from "./code";
export * as shell from "./shell";

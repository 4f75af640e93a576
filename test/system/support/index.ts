export { startControlPlane } from "./control-plane.ts";
export * from "./objects.ts";
export { run, runJobclock, startJobclock } from "./processes.ts";
export { tool } from "./tools.ts";
export { until } from "./until.ts";

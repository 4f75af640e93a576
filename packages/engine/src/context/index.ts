export type { Allocation, ContextFacts, Neighbours, Reference, Survey } from "../model/neighbours.ts";
export { formatAmount, isAccelerator, isExtended } from "../model/quantity.ts";
export type { ContextAdapter } from "./adapter.ts";
export { restateScaleUp } from "./messages/autoscaler.ts";
export { restateDisruption } from "./messages/disruption.ts";
export { restateObstacle } from "./messages/kubelet.ts";
export { restateRefusal } from "./messages/refusal.ts";
export { isSchedulerMessage } from "./messages/scheduler.ts";
export { CONTEXT_KINDS, contextAdapterOf, isStanding } from "./table.ts";

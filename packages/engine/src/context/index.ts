export type { Allocation, ContextFacts, Neighbours, Reference, Survey } from "../model/neighbours.ts";
export { isAccelerator } from "../model/quantity.ts";
export { listed } from "../model/words.ts";
export type { ContextAdapter } from "./adapter.ts";

export { CONTEXT_KINDS, contextAdapterOf, isStanding } from "./table.ts";

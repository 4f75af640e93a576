export { BATCH_RECORDS_MAX } from "./limits.ts";
export { tryLock } from "./lock.ts";
export type * from "./log.ts";
export type { Position } from "./log.ts";

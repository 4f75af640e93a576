export { BATCH_RECORDS_MAX } from "./limits.ts";
export { tryLock } from "./lock.ts";
export type * from "./log.ts";
export { decodePayload } from "./payload.ts";

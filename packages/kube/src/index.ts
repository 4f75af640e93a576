export { ApiError, hasCode } from "./api-error.ts";
export { backOffMs, pause, retrying } from "./back-off.ts";
export { ApiClient, type Page, pathOf, type Resource, type WatchEvent } from "./client.ts";
export { Discovery, missingRule } from "./discovery.ts";
export type { ConnectOptions } from "./kubeconfig.ts";
export { Lease } from "./lease.ts";
export { BACK_OFF, DISCOVERY_AGE_MS_MAX } from "./limits.ts";

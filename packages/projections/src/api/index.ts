// The shapes of the HTTP API, shared by the service and the page. Everything here runs in a browser.
export * from "./filter.ts";
export { filterTest, type ListQuery, newestFirst, type WorkloadFilter } from "./filter.ts";
export type { Changes, ClusterStatus } from "./responses.ts";
export * from "./responses.ts";
export * from "./row.ts";
export { rowOf, type WorkloadRow } from "./row.ts";
export * from "./tally.ts";
export { tallyOf } from "./tally.ts";

export { listCluster } from "./list-cluster.ts";
export type { Logger } from "./setting.ts";
export { type Kind, WATCHED_KINDS } from "./watched-kinds.ts";
export { type RecordWriter, type WatchOptions, watchCluster } from "./watcher.ts";

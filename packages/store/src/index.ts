export { type Exported, exportRecords, nameOf } from "./extract/export.ts";
export { disowned } from "./extract/subject.ts";
export { emptyCache, openCache, type Role } from "./folded/cache.ts";
export { FoldedLog } from "./folded/folded-log.ts";
export { importRecords } from "./folded/import.ts";
export { type Verified, verifyLog } from "./folded/verify.ts";
export { withSheets } from "./folded/with-sheets.ts";

export { SingleStore } from "./memory/single-store.ts";
export { spool } from "./memory/spool.ts";
export { isKafka, openLog, userCacheRoot } from "./open-log.ts";
export { type Projected, Projector } from "./projector/projector.ts";
export { isSelected, type Selection } from "./projector/selection.ts";
export { SqliteStore } from "./sqlite/sqlite-store.ts";
export { together } from "./together.ts";

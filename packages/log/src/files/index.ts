export { backUpToFolder, backUpToTar } from "./backup.ts";
export { FileLog } from "./file-log.ts";
export { type Hole, repairLog } from "./repair.ts";

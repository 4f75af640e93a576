export { evidenceFinder } from "./evidence.ts";
export { LiveSource } from "./live-source.ts";

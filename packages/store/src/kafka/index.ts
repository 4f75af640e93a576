export type { News } from "./mirror.ts";
export { Replica } from "./replica.ts";

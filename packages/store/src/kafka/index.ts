export type { News } from "./fleet.ts";
export { Replica } from "./replica.ts";

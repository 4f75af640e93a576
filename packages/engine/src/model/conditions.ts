import type { Shaped } from "./shape.ts";
import { instant } from "./time.ts";

export const CONDITIONS = [
  { type: "string", status: "string", reason: "string", message: "string", lastTransitionTime: "string" },
] as const;

export type Condition = Shaped<typeof CONDITIONS>[number];
export type Conditions = Condition[] | undefined;

export const condition = (conditions: Conditions, type: string, status = "True"): Condition | undefined =>
  conditions?.find((found) => found.type === type && found.status === status);

export const sinceOf = (found: Condition | undefined): number | undefined => instant(found?.lastTransitionTime);

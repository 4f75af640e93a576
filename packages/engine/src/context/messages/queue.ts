// Why Kueue or Volcano does not admit a workload, and which lock Argo waits for.
import { type Forms, readBy } from "./grammar.ts";

export type Delay =
  | { is: "quota"; resource?: string; flavor?: string; lacking?: string; exceedsAll?: boolean }
  | { is: "cluster-full"; resource: string }
  | { is: "check" }
  | { is: "lock"; lock: string }
  // The queue is missing or stopped, or no flavor suits the pods: none of which more quota would mend.
  | { is: "other" };

const FORMS: Forms<Delay> = [
  [
    /insufficient unused quota (?:in cohort )?for ([\w./-]+) in flavor ([\w.-]+)(?:, ([\w.]+) more needed)?/,
    (resource, flavor, lacking) => ({ is: "quota", resource, flavor, lacking }),
  ],
  [
    /borrowing limit for ([\w./-]+) in flavor ([\w.-]+) exceeded/,
    (resource, flavor) => ({ is: "quota", resource, flavor }),
  ],
  [
    /insufficient quota for ([\w./-]+) in flavor ([\w.-]+)/,
    (resource, flavor) => ({ is: "quota", resource, flavor, exceedsAll: true }),
  ],
  [/queue resource quota insufficient(?:: insufficient ([\w./-]+))?/, (resource) => ({ is: "quota", resource })],
  [/resource in cluster is overused(?:: overused ([\w./-]+))?/, (resource) => ({ is: "cluster-full", resource })],
  [/admission check/i, () => ({ is: "check" })],
  [/([\w.-]+\/(?:Mutex|ConfigMap|Database)\/[\w./-]*\w)/, (lock) => ({ is: "lock", lock })],
  [
    /doesn't exist|is inactive|is stopped|couldn't assign flavors|doesn't match ClusterQueue selector|PodsReady condition/,
    () => ({ is: "other" }),
  ],
];

export const delayIn = (message: string | undefined): Delay | undefined => readBy(FORMS, message);

/** Only the names and figures that were read from an Event of a queue, in a form that reads the same. */
export function restateDelay(message: string): string | undefined {
  const delay = delayIn(message);
  if (delay?.is === "check") return "The workload has failed admission checks";
  if (delay?.is === "cluster-full")
    return `resource in cluster is overused${delay.resource && `: overused ${delay.resource}`}`;
  if (delay?.is !== "quota") return undefined;
  const { resource, flavor, lacking, exceedsAll } = delay;
  if (!flavor) return `queue resource quota insufficient${resource ? `: insufficient ${resource}` : ""}`;
  return `insufficient ${exceedsAll ? "" : "unused "}quota for ${resource} in flavor ${flavor}${lacking ? `, ${lacking} more needed` : ""}`;
}

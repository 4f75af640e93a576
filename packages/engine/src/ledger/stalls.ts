import type { Interval, Stall } from "../model/ledger.ts";
import { ascending, firstFrom } from "../model/time.ts";
import type { WorkloadView } from "./view.ts";

/** Unbroken episodes of `blocked`. When each surfaces is a matter of policy, and not settled here. */
export function stallsOf({ pods }: WorkloadView, intervals: Interval[], isOpen: boolean): Stall[] {
  if (!intervals.some(({ state }) => state === "blocked")) return [];
  const placedMs = ascending(pods.map((pod) => pod.placedAtMs));
  const stalls: Stall[] = [];
  let current: Stall | undefined;
  for (const { fromMs, toMs, state, reason = "", message } of intervals) {
    if (state === "blocked") {
      if (!current) {
        current = { fromMs, toMs, reason };
        stalls.push(current);
      }
      Object.assign(current, { toMs, reason, message });
      continue;
    }
    // The sliver between a blocked pod and its replacement breaks nothing, unless a pod gets a place in it.
    const isSliver = (state === "starting" || state === "backoff") && (firstFrom(placedMs, fromMs) ?? Infinity) > toMs;
    if (!isSliver) current = undefined;
  }
  if (current && isOpen) current.toMs = undefined;
  return stalls;
}

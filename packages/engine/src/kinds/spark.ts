// What the kinds of both Spark operators have in common.

import type { WorkloadView } from "../ledger/view.ts";
import { clip, overlapping, type Span, strongest } from "../model/spans.ts";
import type { PodSet } from "../model/status.ts";
import type { KindAdapter } from "./adapter.ts";

export const SPARK_ROLE = "spark-role";

export const DRIVER: PodSet[] = [{ role: "driver", firstIndex: 0, size: 1 }];

/** Executor IDs only grow, so executors take slots as those fall free. */
export const sparkSlotOf: KindAdapter["slotOf"] = ({ name, labels }) => {
  const role = labels[SPARK_ROLE] ?? (/-exec-\d+$/.test(name) ? "executor" : "driver");
  return { role, index: role === "driver" ? 0 : undefined };
};

/** It follows its leader, but is blocked while the leader runs and every one of the others has no place. */
export const following =
  (leader: string, others: string) =>
  (view: WorkloadView): Span[] => {
    const led = view.spansOf(leader);
    const unplaced = view.spansOf(others).filter(({ state }) => state === "blocked");
    const starved = led.flatMap((whole) =>
      whole.state === "running" ? overlapping(unplaced, whole).map((wait) => clip(wait, whole.fromMs, whole.toMs)) : [],
    );
    return strongest([...starved, ...led], ({ state }) => (state === "blocked" ? 0 : 1));
  };

import type { PodSet } from "../model/status.ts";
import type { KindAdapter } from "./adapter.ts";

export const SPARK_ROLE = "spark-role";

export const DRIVER: PodSet[] = [{ role: "driver", firstIndex: 0, size: 1 }];

/** Executor IDs only grow, so executors take slots as those fall free. */
export const sparkSlotOf: KindAdapter["slotOf"] = ({ name, labels }) => {
  const role = labels[SPARK_ROLE] ?? (/-exec-\d+$/.test(name) ? "executor" : "driver");
  return { role, index: role === "driver" ? 0 : undefined };
};

import type { Period } from "@jobclock/engine";
import { type Sheet, touches } from "../sheet/index.ts";

/** Visits the workloads that an aggregate of the window counts. */
export function eachLifeIn(sheet: Sheet, window: Period, visit: (workload: number, createdAtMs: number) => void): void {
  const createdAt = sheet.numbers("createdAtMs");
  const lives = sheet.numbers("lifeMs");
  for (let workload = sheet.size - 1; workload >= 0; workload--) {
    const createdAtMs = createdAt[workload] as number;
    if (sheet.skipped?.[workload]) continue;
    if (touches(window, createdAtMs, createdAtMs + (lives[workload] as number))) visit(workload, createdAtMs);
  }
}

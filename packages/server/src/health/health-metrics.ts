import { HEALTH_STATES, unseenKindOf } from "@jobclock/projections/api";
import { Gauge, type Registry } from "prom-client";
import type { HealthBoard } from "./health-board.ts";

/** Read at each scrape, so they answer also before a cluster's first tick. No label names a namespace. */
export function registerHealthMetrics(registry: Registry, health: HealthBoard): void {
  new Gauge({
    name: "jobclock_cluster_health",
    help: "1 for the state that the recording of a cluster is in.",
    labelNames: ["cluster", "state"],
    registers: [registry],
    collect() {
      for (const cluster of health.clusters()) {
        const now = health.of(cluster).state;
        for (const state of HEALTH_STATES) this.set({ cluster, state }, Number(state === now));
      }
    },
  });
  new Gauge({
    name: "jobclock_unseen_kinds",
    help: "1 for each kind that cannot be seen just now, with the reason. The kind * stands for all.",
    labelNames: ["cluster", "kind", "reason"],
    registers: [registry],
    collect() {
      this.reset();
      for (const cluster of health.clusters()) {
        this.set({ cluster, kind: "*", reason: "no-recorder" }, 0);
        for (const problem of health.of(cluster).problems) {
          this.set({ cluster, kind: unseenKindOf(problem), reason: problem.why }, 1);
        }
      }
    },
  });
}

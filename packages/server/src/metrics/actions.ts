import type { DeadlineMove } from "@jobclock/projections/due";
import { Counter, type Registry } from "prom-client";

const DOUBTS = ["stale-view", "read-failed", "view-behind", "events-unseen"] as const;
const STEPS: DeadlineMove["step"][] = ["extend", "top-up", "take-back", "nudge"];

/** Why a write that seemed due was not made. */
export type Doubt = (typeof DOUBTS)[number];

/** What the controllers have done since this process started. */
export class ActionCounters {
  readonly #stops: Counter;
  readonly #pauses: Counter;
  readonly #writes: Counter;
  readonly #standDowns: Counter;
  readonly #notifications: Counter;

  constructor(registry: Registry, recorded: string | undefined) {
    const counter = (name: string, help: string, ...labels: string[]) =>
      new Counter({ name: `jobclock_${name}_total`, help, labelNames: ["cluster", ...labels], registers: [registry] });
    this.#stops = counter("stops", "Workloads that jobclock stopped, once their pods had gone.", "clock");
    this.#pauses = counter("pauses", "Workloads whose native deadline jobclock began to pause.");
    this.#writes = counter("deadline_writes", "Changes that jobclock made to native deadlines.", "step");
    this.#standDowns = counter("stand_downs", "Writes that were not made for want of proof.", "action", "doubt");
    this.#notifications = counter("notifications", "Posts to the webhook.", "result");
    if (recorded !== undefined) this.#startAtZero(recorded);
  }

  stopped(cluster: string, clock: string): void {
    this.#stops.inc({ cluster, clock });
  }

  movedDeadline(cluster: string, step: DeadlineMove["step"], isFirst: boolean): void {
    this.#writes.inc({ cluster, step });
    if (isFirst) this.#pauses.inc({ cluster });
  }

  stoodDown(cluster: string, action: "stop" | "pause", doubt: Doubt): void {
    this.#standDowns.inc({ cluster, action, doubt });
  }

  notified(cluster: string, result: "sent" | "failed"): void {
    this.#notifications.inc({ cluster, result });
  }

  /** Without a series at zero, `increase` would miss its first step. */
  #startAtZero(cluster: string): void {
    this.#pauses.inc({ cluster }, 0);
    for (const clock of ["fair", "max-wait"]) this.#stops.inc({ cluster, clock }, 0);
    for (const step of STEPS) this.#writes.inc({ cluster, step }, 0);
    for (const result of ["sent", "failed"]) this.#notifications.inc({ cluster, result }, 0);
    for (const action of ["stop", "pause"]) {
      for (const doubt of DOUBTS) this.#standDowns.inc({ cluster, action, doubt }, 0);
    }
  }
}

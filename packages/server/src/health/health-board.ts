import type { BlindSpot, LogRecord } from "@jobclock/engine";
import { systemClock } from "@jobclock/kube";
import { type ClusterHealth, healthOf, UNRECORDED } from "@jobclock/projections/api";
import { OWN_REPORT_AGE_MS_MAX, TICK_SILENCE_MS_MAX } from "../limits.ts";

interface Report {
  /** On the monotonic clock, so that no two machines' times are compared. */
  heardAtMs: number;
  spots: BlindSpot[];
}

/** The health of each cluster: as our own recorder tells it, or else as the ticks in the log do. */
export class HealthBoard {
  readonly #clock;
  readonly #own = new Map<string, Report>();
  readonly #logged = new Map<string, Report>();

  constructor(clock = systemClock) {
    this.#clock = clock;
  }

  /** Those that some recorder has spoken of. */
  clusters(): string[] {
    return [...new Set([...this.#own.keys(), ...this.#logged.keys()])];
  }

  /** From this process's recorder, which knows also what it cannot write to the log. */
  noteOwn(cluster: string, spots: BlindSpot[]): void {
    this.#own.set(cluster, { heardAtMs: this.#clock.monotonicMs(), spots });
  }

  /** Records that have just been added to the log. */
  noteRecords(records: LogRecord[]): void {
    for (const record of records) {
      if (record.type !== "TICK") continue;
      this.#logged.set(record.cluster, { heardAtMs: this.#clock.monotonicMs(), spots: record.blind?.spots ?? [] });
    }
  }

  /** A tick that was in the log when we began. Until the next one comes, its age is all that we have. */
  noteOldTick(cluster: string, atMs: number): void {
    const ageMs = this.#clock.wallMs() - atMs;
    this.#logged.set(cluster, { heardAtMs: this.#clock.monotonicMs() - Math.abs(ageMs), spots: [] });
  }

  of(cluster: string): ClusterHealth {
    const ageOf = (report: Report) => this.#clock.monotonicMs() - report.heardAtMs;
    const own = this.#own.get(cluster);
    if (own && ageOf(own) <= OWN_REPORT_AGE_MS_MAX) return healthOf(own.spots);
    const logged = this.#logged.get(cluster);
    if (!own && !logged) return UNRECORDED;
    return healthOf(logged && ageOf(logged) <= TICK_SILENCE_MS_MAX ? logged.spots : [{ why: "no-recorder" }]);
  }
}

export type Mode = "off" | "dry-run" | "on";

/** What jobclock has been told to do in one workload's namespace. */
export interface Regime {
  enforce: Mode;
  /** Limits from a CronJob or a Namespace stop workloads too. */
  enforcesInherited: boolean;
  pause: Mode;
  maxPauseSeconds: number;
}

import type { Ledger, LogRecord, Note, Policy, WorkloadFacts } from "@jobclock/engine";
import type { ApiClient } from "@jobclock/kube";
import type { Notes, Regime } from "@jobclock/projections/due";
import type { FoldedLog } from "@jobclock/store";
import type { ActionCounters } from "../metrics/index.ts";
import type { ActionOptions } from "../settings.ts";

/** As pino's. */
export type Logger = Record<"info" | "warn" | "error", (fields: object, text: string) => void>;

export interface ActionSetting {
  api: ApiClient;
  folded: FoldedLog;
  /** Resolves once the records are durable. */
  writer: { append(records: LogRecord[]): Promise<unknown> };
  cluster: string;
  policy: Policy;
  options: ActionOptions;
  logger: Logger;
  signal: AbortSignal;
  /** Asked before each write to the cluster, for a leader that can lose its Lease. */
  mayAct?: (() => boolean) | undefined;
  /** Absent where nothing serves metrics. */
  counters?: ActionCounters | undefined;
}

/** One workload, as it stood at the last tick. */
export interface ReconcileRequest {
  /** They share structure with the fold, so they hold only until the next await. */
  facts: WorkloadFacts;
  ledger: Ledger;
  notes: Notes;
  regime: Regime;
  nowMs: number;
  /** By default it is dated by the API server's clock, now. */
  logNote(note: Note, atMs?: number): Promise<void>;
  /** False once the view is stale, or we no longer lead. */
  mayWrite(): boolean;
}

/** `later` means that something is due and has to wait its turn. `back-off` waits longer each time in a row. */
export type ReconcileResult = "done" | "later" | "back-off";

/** One thing that jobclock does about workloads. Each has a controller of its own, so that none delays another. */
export interface Reconciler {
  /** Follows "cannot" in a message, and comes before a workload's name. */
  verb: string;
  /** For one that changes workloads, and so stands down on doubt: its name in the metrics. */
  action?: "stop" | "pause";
  /** For one that is in a race: how many workloads it takes at once, and the longest pause between two tries. */
  workers?: number;
  retryMsMax?: number;
  /** Spares the drawing of ledgers that cannot matter. */
  concerns(facts: WorkloadFacts): boolean;
  /** When something can next fall due if no record comes. Infinity for never. */
  nextDueMs(request: ReconcileRequest): number;
  reconcile(request: ReconcileRequest): Promise<ReconcileResult>;
}

import {
  DEFAULT_CLUSTER,
  Fold,
  type KubeObject,
  type Ledger,
  type LogRecord,
  ledgerOf,
  type Policy,
  UserError,
} from "@jobclock/engine";
import { disowned, STRAY_AGE_MS_MAX, STRAY_SWEEP_INTERVAL_MS } from "@jobclock/store";

/** After drawing a ledger, rest for this many times as long as that took. */
const LOOK_COST_FACTOR = 20;

/** Folds a namespace's records for the sake of one workload in it. */
export class Follower {
  /** Others that finish are dropped, so that a long wait in a busy namespace stays small. */
  readonly #fold = new Fold({ put: () => undefined, find: () => undefined });
  readonly #root: KubeObject;
  readonly #policy: Policy;
  #restsToMs = 0;
  #sweptAtMs = Date.now();

  /** `root` is the workload as it was read just before the watches began. */
  constructor(root: KubeObject, policy: Policy) {
    this.#root = root;
    this.#policy = policy;
    this.#apply({ type: "LISTED", cluster: DEFAULT_CLUSTER, atMs: Date.now(), object: root });
  }

  /** The ledger at the last tick among these records. Undefined if there is none, or it is too soon to draw again. */
  see(records: LogRecord[]): Ledger | undefined {
    for (const record of records) this.#apply(record);
    const atMs = records.findLast(({ type }) => type === "TICK")?.atMs;
    if (atMs === undefined || performance.now() < this.#restsToMs) return undefined;
    const { kind, metadata } = this.#root;
    const beganAtMs = performance.now();
    const facts = this.#fold.factsOf({ cluster: DEFAULT_CLUSTER, uid: metadata.uid ?? "" });
    if (!facts) {
      const hint = kind === "StatefulSet" ? ' unless it has the annotation jobclock.dev/run-once: "true"' : "";
      throw new UserError(
        `${kind} ${metadata.namespace}/${metadata.name} is no workload with an end to wait for${hint}`,
      );
    }
    const ledger = ledgerOf(facts, atMs, this.#policy);
    this.#restsToMs = performance.now() + (performance.now() - beganAtMs) * LOOK_COST_FACTOR;
    this.#fold.takeChanged();
    if (ledger && !ledger.outcome && atMs - this.#sweptAtMs > STRAY_SWEEP_INTERVAL_MS) this.#sweep(atMs);
    return ledger;
  }

  #sweep(atMs: number): void {
    this.#sweptAtMs = atMs;
    this.#fold.recall({ cluster: DEFAULT_CLUSTER, uid: this.#root.metadata.uid ?? "" });
    this.#fold.retire();
    this.#fold.forget(atMs - STRAY_AGE_MS_MAX);
  }

  #apply(record: LogRecord): void {
    const isRoot = "object" in record && record.object.metadata.uid === this.#root.metadata.uid;
    // Without its owners, a part of a larger workload can be waited for too.
    this.#fold.apply(isRoot ? { ...record, object: disowned(record.object) } : record);
  }
}

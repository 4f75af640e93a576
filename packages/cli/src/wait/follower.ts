import {
  DEFAULT_CLUSTER,
  type KubeObject,
  type Ledger,
  type LogRecord,
  ledgerOf,
  type Policy,
  UserError,
} from "@jobclock/engine";
import { disowned, Projector, SingleStore } from "@jobclock/store";

/** After drawing a ledger, rest for this many times as long as that took. */
const LOOK_COST_FACTOR = 20;

/** Folds a namespace's records for the sake of one workload in it. */
export class Follower {
  readonly #projector: Projector;
  readonly #root: KubeObject;
  readonly #policy: Policy;
  #restsToMs = 0;

  /** `root` is the workload as it was read just before the watches began, at `readAtMs` by the API server's clock. */
  constructor(root: KubeObject, readAtMs: number, policy: Policy) {
    this.#root = root;
    this.#policy = policy;
    this.#projector = new Projector(new SingleStore(root.metadata.uid ?? ""));
    this.#apply([{ type: "LISTED", cluster: DEFAULT_CLUSTER, atMs: readAtMs, object: root }]);
  }

  /** The ledger at the last tick among these records. Undefined if there is none, or it is too soon to draw again. */
  see(records: LogRecord[]): Ledger | undefined {
    this.#apply(records);
    const atMs = records.findLast(({ type }) => type === "TICK")?.atMs;
    if (atMs === undefined || performance.now() < this.#restsToMs) return undefined;
    const { kind, metadata } = this.#root;
    const beganAtMs = performance.now();
    const facts = this.#projector.factsOf({ cluster: DEFAULT_CLUSTER, uid: metadata.uid ?? "" });
    if (!facts) {
      const hint = kind === "StatefulSet" ? ' unless it has the annotation jobclock.dev/run-once: "true"' : "";
      throw new UserError(
        `${kind} ${metadata.namespace}/${metadata.name} is no workload with an end to wait for${hint}`,
      );
    }
    const ledger = ledgerOf(facts, atMs, this.#policy);
    this.#restsToMs = performance.now() + (performance.now() - beganAtMs) * LOOK_COST_FACTOR;
    return ledger;
  }

  /** Without its owners, a part of a larger workload can be waited for too. */
  #apply(all: LogRecord[]): void {
    const records = all.map((record) =>
      "object" in record && record.object.metadata.uid === this.#root.metadata.uid
        ? { ...record, object: disowned(record.object) }
        : record,
    );
    this.#projector.apply({ records });
  }
}

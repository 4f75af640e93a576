import { adapterOf, type KubeObject, type Ledger, ledgerOf, type WorkloadFacts } from "@jobclock/engine";
import { LRUCache } from "lru-cache";
import type { Doubt } from "../metrics/index.ts";
import { type FreshRead, firstDifference } from "./level.ts";
import {
  CATCH_UP_MS_MAX,
  CATCH_UP_POLL_MS,
  PROOF_AGE_MS_MAX,
  REPORT_INTERVAL_MS,
  VIEW_AGE_MS_MAX,
  WORKLOADS_REMEMBERED_MAX,
} from "./limits.ts";
import { type LiveList, LiveObjects } from "./live-objects.ts";
import { fieldsOf } from "./log-fields.ts";
import type { ActionSetting, ReconcileRequest } from "./reconciler.ts";

/** A workload as the API server has it at this moment, and a log that agrees. */
export interface Proof {
  live: LiveObjects;
  root: KubeObject;
  /** What admits it, if that is the whole workload's and not one pod's. */
  admission?: KubeObject;
  /** They share structure with the fold, so they hold only until the next await. */
  facts: WorkloadFacts;
  /** The read vouches for the present, so this may pass the last tick by a moment. */
  ledgerAt(atMs: number): Ledger | undefined;
  isFresh(): boolean;
}

class StandDown extends Error {
  readonly doubt: Doubt;

  constructor(doubt: Doubt, why: string) {
    super(why);
    this.doubt = doubt;
  }
}

const orStandDown = <Result>(doubt: Doubt, reading: Promise<Result>): Promise<Result> =>
  reading.catch((error: Error) => Promise.reject(new StandDown(doubt, error.message)));

async function podsOf(live: LiveObjects, selectors: (string | undefined)[]): Promise<LiveList> {
  const lists = await Promise.all(selectors.map((selector) => live.pods(selector || undefined)));
  return { items: lists.flatMap(({ items }) => items), version: Math.min(...lists.map(({ version }) => version)) };
}

async function ancestorsOf(live: LiveObjects, { above }: WorkloadFacts): Promise<KubeObject[]> {
  const found = await Promise.all([above && adapterOf(above) && live.read(above), live.namespace()]);
  return found.filter((ancestor) => ancestor !== undefined);
}

/** Nothing in the cluster is changed on the log's word alone. This gets the proof, or stands down and says why. */
export class Prover {
  readonly #setting: ActionSetting;
  readonly #action: "stop" | "pause";
  /** When each workload's doubt was last written to the service's log. */
  readonly #toldAtMs = new LRUCache<string, number>({ max: WORKLOADS_REMEMBERED_MAX });

  constructor(setting: ActionSetting, action: "stop" | "pause") {
    this.#setting = setting;
    this.#action = action;
  }

  /** `canKill` asks for the Events too: a wait that only they show must not be charged. */
  async prove(request: ReconcileRequest, canKill: boolean): Promise<Proof | "gone" | "doubt"> {
    try {
      return (await this.#gather(request, canKill)) ?? "gone";
    } catch (error) {
      if (!(error instanceof StandDown)) throw error;
      if (!this.#setting.signal.aborted) this.#report(request.ledger, error);
      return "doubt";
    }
  }

  async #gather({ ledger, facts, regime, nowMs }: ReconcileRequest, canKill: boolean): Promise<Proof | undefined> {
    if (canKill && facts.eventGaps?.some(({ toMs }) => toMs > nowMs - VIEW_AGE_MS_MAX)) {
      throw new StandDown("events-unseen", "Events are not being recorded");
    }
    const live = new LiveObjects(this.#setting, ledger.namespace);
    const root = await orStandDown("read-failed", live.read(ledger));
    if (!root || root.metadata.deletionTimestamp) return undefined;
    const selectors = adapterOf(ledger)?.controls?.podSelectors?.(root) ?? [undefined];
    const isInherited = this.#action === "stop" && regime.enforcesInherited && ledger.declared.inherited;
    const [pods, events, ancestors] = await Promise.all([
      orStandDown("read-failed", podsOf(live, selectors)),
      canKill ? orStandDown("events-unseen", live.warnings()) : undefined,
      isInherited ? orStandDown("read-failed", ancestorsOf(live, facts)) : [],
    ]);
    return this.#awaitLog(ledger, live, {
      ancestors,
      pods,
      arePodsSelected: selectors.every(Boolean),
      events: events?.items ?? [],
    });
  }

  /** The owners are read last, and again each time, since a write is refused if its object has changed meanwhile. */
  async #awaitLog(ledger: Ledger, live: LiveObjects, read: Omit<FreshRead, "owners">): Promise<Proof | undefined> {
    const { api, folded, cluster, policy, signal } = this.#setting;
    const patienceEndsAtMs = api.clock.monotonicMs() + CATCH_UP_MS_MAX;
    for (;;) {
      const reading = Promise.all([live.read(ledger), ledger.admission && live.read(ledger.admission)]);
      const [root, admission] = await orStandDown("read-failed", reading);
      const facts = folded.factsOf({ cluster, uid: ledger.uid });
      if (!root || !facts || root.metadata.deletionTimestamp) return undefined;
      const difference = firstDifference({ ...read, owners: admission ? [root, admission] : [root] }, facts);
      if (difference === undefined) {
        const isWhole = admission?.metadata.ownerReferences?.some(({ uid }) => uid === ledger.uid);
        const ledgerAt = (atMs: number) => ledgerOf({ ...facts, vouchedToMs: atMs + 1 }, atMs, policy);
        const staleAtMs = api.clock.monotonicMs() + PROOF_AGE_MS_MAX;
        const isFresh = () => api.clock.monotonicMs() < staleAtMs;
        return { live, root, admission: isWhole ? admission : undefined, facts, ledgerAt, isFresh };
      }
      if (api.clock.monotonicMs() >= patienceEndsAtMs || signal.aborted) {
        throw new StandDown("view-behind", `${difference}, and the watch has not told of it`);
      }
      await api.clock.pause(CATCH_UP_POLL_MS, signal);
    }
  }

  #report(ledger: Ledger, { doubt, message }: StandDown): void {
    const { uid } = ledger;
    const { api, logger, counters, cluster } = this.#setting;
    counters?.stoodDown(cluster, this.#action, doubt);
    const nowMs = api.clock.monotonicMs();
    if (nowMs - (this.#toldAtMs.get(uid + doubt) ?? -Infinity) < REPORT_INTERVAL_MS) return;
    this.#toldAtMs.set(uid + doubt, nowMs);
    const fields = { ...fieldsOf(ledger), action: this.#action, doubt };
    logger.warn(fields, `standing down: no ${this.#action} of ${fields.workload}, because ${message}`);
  }
}

import {
  ENFORCED_ANNOTATION,
  enforcedAnnotationOf,
  type Intent,
  type KubeObject,
  type Ledger,
  requestsIn,
  type StopMeans,
  type WithheldNote,
  type WorkloadFacts,
} from "@jobclock/engine";
import {
  type Budget,
  budgetsOf,
  isStopped,
  stopRouteOf,
  UNFORESEEN_LOOK_MS,
  withheldOn,
} from "@jobclock/projections/due";
import { LRUCache } from "lru-cache";
import { regimeIn } from "../settings.ts";
import { writeAfterNote } from "./guarded-write.ts";
import { CLOCK_DOUBT_MS, REFUSAL_REST_MS, WORKLOADS_REMEMBERED_MAX } from "./limits.ts";
import { valueAt } from "./live-objects.ts";
import { fieldsOf } from "./log-fields.ts";
import { type Proof, Prover } from "./prover.ts";
import { RateLimiter } from "./rate-limiter.ts";
import type { ActionSetting, ReconcileRequest, ReconcileResult, Reconciler } from "./reconciler.ts";

/** A dry run says so once. A refusal can pass with a change to the workload. */
function wasWithheld({ notes, regime, nowMs }: ReconcileRequest, { clock, limitSeconds }: Budget): boolean {
  const note = withheldOn(notes, "withheld-stop");
  if (note?.clock !== clock || note.limitSeconds !== limitSeconds) return false;
  return note.words === undefined ? regime.enforce === "dry-run" : nowMs - note.atMs < REFUSAL_REST_MS;
}

/** Stops workloads whose limit has surely run out, within the bounds that the options set. */
export class Enforcer implements Reconciler {
  readonly verb = "stop";
  readonly action = "stop";
  readonly #setting: ActionSetting;
  readonly #prover: Prover;
  readonly #rate: RateLimiter;
  /** Those whose pods have yet to be seen to go. */
  readonly #asked = new LRUCache<string, true>({ max: WORKLOADS_REMEMBERED_MAX });

  constructor(setting: ActionSetting) {
    this.#setting = setting;
    this.#prover = new Prover(setting, this.action);
    this.#rate = new RateLimiter(setting, "--enforce-rate", setting.options.enforceRate);
  }

  concerns({ objects: [root] }: WorkloadFacts): boolean {
    const regime = root && regimeIn(this.#setting.options, root.namespace);
    if (!regime || regime.enforce === "off") return false;
    return regime.enforcesInherited || requestsIn(root.head?.annotations) !== undefined;
  }

  nextDueMs({ ledger, regime, facts, nowMs }: ReconcileRequest): number {
    const lefts = budgetsOf(ledger, regime, facts.eventGaps).map(({ leftMs }) => leftMs);
    // A silence can turn a start into a stall, and the end of a gap brings no record of the workload's.
    const isUnforeseeable = ledger.state === "starting" || ledger.state === "unknown";
    return nowMs + Math.min(...lefts.filter((leftMs) => leftMs > 0), isUnforeseeable ? UNFORESEEN_LOOK_MS : Infinity);
  }

  async reconcile(request: ReconcileRequest): Promise<ReconcileResult> {
    const { ledger, regime, facts } = request;
    if (isStopped(ledger) && this.#asked.delete(ledger.uid)) this.#confirm(ledger);
    const spent = budgetsOf(ledger, regime, facts.eventGaps).find(({ leftMs }) => leftMs <= 0);
    if (!spent || wasWithheld(request, spent)) return "done";

    const isReal = regime.enforce === "on" && typeof stopRouteOf(ledger, true) === "object";
    const giveBack = isReal ? this.#rate.take() : () => undefined;
    if (!giveBack) return "later";
    const proof = await this.#prover.prove(request, true);
    const proved = typeof proof === "object" && this.#provedOverrun(proof, request);
    if (proved) return this.#stop(request, proof, proved, giveBack);
    giveBack();
    if (proof === "gone") return "done";
    return proof === "doubt" ? "back-off" : "later";
  }

  /** Its state is judged at the latest that the server's time can be, and its limit at the earliest. */
  #provedOverrun({ ledgerAt, facts }: Proof, { regime }: ReconcileRequest): Budget | undefined {
    const { serverClock } = this.#setting.api;
    const spentAt = (atMs: number) => {
      const ledger = ledgerAt(atMs);
      return ledger ? budgetsOf(ledger, regime, facts.eventGaps).filter(({ leftMs }) => leftMs <= 0) : [];
    };
    const latest = spentAt(serverClock.nowMs() + CLOCK_DOUBT_MS);
    return spentAt(serverClock.earliestMs()).find(({ clock }) => latest.some((other) => other.clock === clock));
  }

  async #stop(request: ReconcileRequest, proof: Proof, spent: Budget, giveBack: () => void): Promise<ReconcileResult> {
    const withhold = (why: Pick<WithheldNote, "action" | "words">) => {
      giveBack();
      return this.#withhold(request, spent, why);
    };
    const route = stopRouteOf(request.ledger, proof.admission !== undefined);
    if (typeof route === "string") return withhold({ words: route });
    const { means, through } = route;
    const target = (through === "admission" && proof.admission) || proof.root;
    const refusal = means.refusal?.(target);
    if (refusal !== undefined) return withhold({ words: refusal });
    if (request.regime.enforce === "dry-run") return withhold({ action: means.action });
    // An earlier write landed. A second intent would give our own value as the original.
    if (valueAt(target, means.path) === means.value) {
      giveBack();
      return "done";
    }

    const intent = this.#intentOf(spent, means, target);
    const annotations = { [ENFORCED_ANNOTATION]: enforcedAnnotationOf(intent) };
    const write = () => proof.live.write(target, means.path, means.value, annotations);
    const unwritten = await writeAfterNote(request, intent, { write, giveBack, isFresh: proof.isFresh });
    if (unwritten && "result" in unwritten) return unwritten.result;
    // A webhook's own words can quote anything, so they stay out of the log and the Event.
    if (unwritten) return withhold({ words: `the API server does not accept a change to ${means.path.join(".")}` });
    this.#asked.set(request.ledger.uid, true);
    const fields = { ...fieldsOf(request.ledger), clock: spent.clock, limitSeconds: spent.limitSeconds };
    this.#setting.logger.info({ ...fields, action: means.action }, `asked ${fields.workload} to stop`);
    return "done";
  }

  #intentOf({ clock, limitSeconds }: Budget, { action, path, value }: StopMeans, target: KubeObject): Intent {
    const atMs = this.#setting.api.serverClock.nowMs();
    const intent: Intent = { did: "enforce", topic: "enforce", atMs, clock, limitSeconds, action };
    if (typeof value !== "number") return intent;
    return { ...intent, originalLimitSeconds: valueAt(target, path) as number | undefined, writtenLimitSeconds: value };
  }

  async #withhold(request: ReconcileRequest, spent: Budget, why: Pick<WithheldNote, "action" | "words">) {
    const { clock, limitSeconds } = spent;
    await request.logNote({ did: "withhold", topic: "withheld-stop", clock, limitSeconds, ...why });
    const fields = { ...fieldsOf(request.ledger), clock, limitSeconds, action: why.action };
    const text = why.words
      ? `cannot stop ${fields.workload}, because ${why.words}`
      : `dry run: would stop ${fields.workload}`;
    this.#setting.logger.info(fields, text);
    return "done" as const;
  }

  #confirm(ledger: Ledger): void {
    const { logger, counters, cluster } = this.#setting;
    const { clock = "fair", action } = ledger.stop ?? {};
    counters?.stopped(cluster, clock);
    const fields = { ...fieldsOf(ledger), clock, action };
    logger.info(fields, `stopped ${fields.workload}: its pods have gone`);
  }
}

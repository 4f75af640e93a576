import {
  adapterOf,
  deadlineFieldOf,
  type KubeObject,
  type Ledger,
  type ObjectFacts,
  pausedAnnotationOf,
  type RaisableDeadline,
  type WorkloadFacts,
  withEveryPartClock,
} from "@jobclock/engine";
import { type DeadlineMove, deadlineMovesDue, nextMoveMs, withheldOn } from "@jobclock/projections/due";
import { regimeIn } from "../settings.ts";
import { writeAfterNote } from "./guarded-write.ts";
import { isLogged } from "./level.ts";
import { PAUSE_RETRY_MS_MAX, PAUSE_WORKERS, SETTLING_RATE_SHARE } from "./limits.ts";
import { valueAt } from "./live-objects.ts";
import { fieldsOf } from "./log-fields.ts";
import { type Proof, Prover } from "./prover.ts";
import { RateLimiter } from "./rate-limiter.ts";
import type { ActionSetting, ReconcileRequest, ReconcileResult, Reconciler } from "./reconciler.ts";

function hasRaisableDeadline(object: ObjectFacts): boolean {
  const snapshot = object.history.at(-1)?.snapshot;
  const deadlines = (snapshot && "deadlines" in snapshot && snapshot.deadlines) || [];
  return deadlines.some(({ name }) => typeof adapterOf(object)?.controls?.deadlines?.[name] === "object");
}

function movesOf(ledger: Ledger, facts: WorkloadFacts, { regime }: ReconcileRequest): DeadlineMove[] {
  const gaps = [...facts.gaps, ...(facts.eventGaps ?? [])];
  return deadlineMovesDue(withEveryPartClock(ledger, facts), regime.maxPauseSeconds, gaps);
}

const canKill = ({ step }: DeadlineMove): boolean => step === "take-back";

const inWords = ({ clock, fromLimitSeconds, note }: DeadlineMove, { namespace, name }: Ledger): string =>
  `set ${clock.name} of ${namespace}/${name} from ${fromLimitSeconds}s to ${note.writtenLimitSeconds}s`;

/** The object that holds the deadline, as the API server has it now. Undefined if the log has another version. */
async function holderOf({ clock: { part } }: DeadlineMove, proof: Proof): Promise<KubeObject | undefined> {
  if (!part) return proof.root;
  const logged = proof.facts.objects.find(({ uid }) => uid === part.uid);
  const live = await proof.live.read(part);
  return live && isLogged(live, logged) ? live : undefined;
}

/** Keeps native deadlines still while their workloads wait, by raising them. The controllers do all the killing. */
export class Pauser implements Reconciler {
  readonly verb = "pause the deadline of";
  readonly action = "pause";
  readonly workers = PAUSE_WORKERS;
  readonly retryMsMax = PAUSE_RETRY_MS_MAX;
  readonly #setting: ActionSetting;
  readonly #prover: Prover;
  readonly #rate: RateLimiter;

  constructor(setting: ActionSetting) {
    this.#setting = setting;
    this.#prover = new Prover(setting, this.action);
    this.#rate = new RateLimiter(setting, "--pause-rate", setting.options.pauseRate);
  }

  concerns({ objects }: WorkloadFacts): boolean {
    const [root] = objects;
    if (!root || root.gone || regimeIn(this.#setting.options, root.namespace).pause === "off") return false;
    return objects.some(hasRaisableDeadline);
  }

  nextDueMs({ ledger, facts, regime }: ReconcileRequest): number {
    return nextMoveMs(withEveryPartClock(ledger, facts), regime.maxPauseSeconds);
  }

  async reconcile(request: ReconcileRequest): Promise<ReconcileResult> {
    const { ledger, facts, notes, regime } = request;
    const isDryRun = regime.pause === "dry-run";
    const expected = movesOf(ledger, facts, request);
    if (!expected[0] || (isDryRun && withheldOn(notes, "withheld-pause"))) return "done";
    // A proof costs more than a write, so none is got for a write that would have to wait.
    const giveBack = this.#placeFor(expected[0]);
    if (!giveBack) return "later";
    const mayLower = expected.every(canKill);
    const proof = await this.#prover.prove(request, mayLower).finally(giveBack);
    if (typeof proof === "string") return proof === "gone" ? "done" : "back-off";

    const proved = proof.ledgerAt(this.#setting.api.serverClock.nowMs());
    // The proof that is enough for a raise is not enough for a lowering.
    const moves = (proved ? movesOf(proved, proof.facts, request) : []).filter((move) => mayLower || !canKill(move));
    if (isDryRun && moves[0]) return this.#withhold(request, moves[0]);
    for (const move of moves) {
      const isFirst = move === moves[0] && ledger.clocks.every(({ pause }) => !pause?.givenBackSeconds);
      const result = await this.#write(request, proof, move, isFirst);
      if (result) return result;
    }
    return "later";
  }

  #placeFor({ step }: DeadlineMove): (() => void) | undefined {
    return this.#rate.take(step === "extend" ? 1 : SETTLING_RATE_SHARE);
  }

  /** Undefined once it is written. */
  async #write(request: ReconcileRequest, proof: Proof, move: DeadlineMove, isFirst: boolean) {
    const { api, logger, counters, cluster } = this.#setting;
    const { step, clock, fromLimitSeconds, note } = move;
    const { path, unitsPerSecond } = deadlineFieldOf(request.ledger, clock) as RaisableDeadline;
    const units = (seconds: number) => Math.round(seconds * unitsPerSecond);
    const holder = await holderOf(move, proof);
    // An absent field has its default, which the ledger knows.
    if (!holder || (valueAt(holder, path) ?? units(fromLimitSeconds)) !== units(fromLimitSeconds)) return "back-off";
    const giveBack = this.#placeFor(move);
    if (!giveBack) return "later";

    const dated = { ...note, atMs: api.serverClock.nowMs() };
    const write = () => proof.live.write(holder, path, units(note.writtenLimitSeconds), pausedAnnotationOf(dated));
    const isFresh = () => !canKill(move) || proof.isFresh();
    const unwritten = await writeAfterNote(request, dated, { write, giveBack, isFresh });
    if (unwritten && "refusal" in unwritten) throw unwritten.refusal;
    if (unwritten) return unwritten.result;
    counters?.movedDeadline(cluster, step, isFirst);
    const fields = { ...fieldsOf(request.ledger), step, originalLimitSeconds: note.originalLimitSeconds };
    logger.info(fields, `${step}: ${inWords(move, request.ledger)}`);
    return undefined;
  }

  async #withhold({ ledger, logNote }: ReconcileRequest, move: DeadlineMove): Promise<ReconcileResult> {
    const { note, fromLimitSeconds: limitSeconds } = move;
    await logNote({ did: "withhold", topic: "withheld-pause", clock: note.clock, limitSeconds });
    this.#setting.logger.info(fieldsOf(ledger), `dry run: would ${inWords(move, ledger)}`);
    return "done";
  }
}

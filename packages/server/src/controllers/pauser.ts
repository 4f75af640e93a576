import {
  adapterOf,
  type Ledger,
  pausedAnnotationOf,
  type RaisableDeadline,
  type WorkloadFacts,
} from "@jobclock/engine";
import { type DeadlineMove, deadlineMovesDue, nextMoveMs, withheldOn } from "@jobclock/projections/due";
import { regimeIn } from "../settings.ts";
import { writeAfterNote } from "./guarded-write.ts";
import { PAUSE_RETRY_MS_MAX, PAUSE_WORKERS, SETTLING_RATE_SHARE } from "./limits.ts";
import { valueAt } from "./live-objects.ts";
import { type Proof, Prover } from "./prover.ts";
import { RateLimiter } from "./rate-limiter.ts";
import type { ActionSetting, ReconcileRequest, ReconcileResult, Reconciler } from "./reconciler.ts";

const movesOf = (ledger: Ledger, { gaps, eventGaps = [] }: WorkloadFacts, { regime }: ReconcileRequest) =>
  deadlineMovesDue(ledger, regime.maxPauseSeconds, [...gaps, ...eventGaps]);

function raisable(typed: { apiVersion: string; kind: string }, clock: string): RaisableDeadline | undefined {
  const means = adapterOf(typed)?.controls?.deadlines?.[clock];
  return typeof means === "object" ? means : undefined;
}

const canKill = ({ step }: DeadlineMove): boolean => step === "take-back";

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

  concerns({ objects: [root] }: WorkloadFacts): boolean {
    if (!root || root.gone || regimeIn(this.#setting.options, root.namespace).pause === "off") return false;
    const snapshot = root.history.at(-1)?.snapshot ?? {};
    const deadlines = ("deadlines" in snapshot && (snapshot.deadlines as { name: string }[])) || [];
    return deadlines.some(({ name }) => raisable(root, name));
  }

  nextDueMs({ ledger, regime }: ReconcileRequest): number {
    return nextMoveMs(ledger, regime.maxPauseSeconds);
  }

  async reconcile(request: ReconcileRequest): Promise<ReconcileResult> {
    const { ledger, facts, notes, regime } = request;
    const isDryRun = regime.pause === "dry-run";
    const [expected] = movesOf(ledger, facts, request);
    if (!expected || (isDryRun && withheldOn(notes, "withheld-pause"))) return "done";
    const giveBack = this.#rate.take(expected.step === "extend" ? 1 : SETTLING_RATE_SHARE);
    if (!giveBack) return "later";

    const proof = await this.#prover.prove(request, canKill(expected));
    const move = typeof proof === "object" && this.#provedMove(proof, request, expected);
    if (move) return isDryRun ? this.#withhold(request, move) : this.#write(request, proof, move, giveBack);
    giveBack();
    if (proof === "gone") return "done";
    return proof === "doubt" ? "back-off" : "later";
  }

  #provedMove(proof: Proof, request: ReconcileRequest, expected: DeadlineMove): DeadlineMove | undefined {
    const ledger = proof.ledgerAt(this.#setting.api.serverClock.nowMs());
    // The proof that is enough for a raise is not enough for a lowering.
    return ledger && movesOf(ledger, proof.facts, request).find((move) => canKill(expected) || !canKill(move));
  }

  async #write(request: ReconcileRequest, { live, root, isFresh }: Proof, move: DeadlineMove, giveBack: () => void) {
    const { api, logger, counters, cluster } = this.#setting;
    const { step, fromLimitSeconds, note } = move;
    const { path, unitsPerSecond } = raisable(root, note.clock) as RaisableDeadline;
    const units = (seconds: number) => Math.round(seconds * unitsPerSecond);
    // An absent field has its default, which the ledger knows.
    if ((valueAt(root, path) ?? units(fromLimitSeconds)) !== units(fromLimitSeconds)) {
      giveBack();
      return "back-off";
    }

    const dated = { ...note, atMs: api.serverClock.nowMs() };
    const write = () => live.write(root, path, units(note.writtenLimitSeconds), pausedAnnotationOf(dated));
    const unwritten = await writeAfterNote(request, dated, {
      write,
      giveBack,
      isFresh: () => !canKill(move) || isFresh(),
    });
    if (unwritten && "refusal" in unwritten) throw unwritten.refusal;
    if (unwritten) return unwritten.result;
    counters?.movedDeadline(
      cluster,
      step,
      request.ledger.clocks.every(({ pause }) => !pause?.givenBackSeconds),
    );
    const { kind, namespace, name, uid } = request.ledger;
    const { clock, originalLimitSeconds, writtenLimitSeconds } = note;
    const fields = { workload: `${namespace}/${name}`, kind, uid, clock, step, originalLimitSeconds };
    logger.info(
      fields,
      `${step}: set ${clock} of ${fields.workload} from ${fromLimitSeconds}s to ${writtenLimitSeconds}s`,
    );
    // Another of its clocks may be due too.
    return "later";
  }

  async #withhold({ ledger, logNote }: ReconcileRequest, { note, fromLimitSeconds }: DeadlineMove) {
    const { kind, namespace, name, uid } = ledger;
    const { clock, writtenLimitSeconds } = note;
    await logNote({ did: "withhold", topic: "withheld-pause", clock, limitSeconds: fromLimitSeconds });
    const fields = { workload: `${namespace}/${name}`, kind, uid, clock };
    const text = `dry run: would set ${clock} of ${fields.workload} from ${fromLimitSeconds}s to ${writtenLimitSeconds}s`;
    this.#setting.logger.info(fields, text);
    return "done" as const;
  }
}

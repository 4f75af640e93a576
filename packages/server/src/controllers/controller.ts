import { setImmediate as giveWay } from "node:timers/promises";
import { ledgerOf } from "@jobclock/engine";
import { pause } from "@jobclock/kube";
import { nextLookMs, notesOf } from "@jobclock/projections/due";
import { modeIn } from "../settings.ts";
import { ErrorReporter } from "./error-reporter.ts";
import { LATER_MS, LOOK_COST_FACTOR, LOOK_INTERVAL_MS_MIN, ROUND_MS, VIEW_AGE_MS_MAX, WRITERS_MAX } from "./limits.ts";
import type { ActionSetting, Look, Reconciler } from "./reconciler.ts";
import { WorkQueue } from "./work-queue.ts";

/** Brings each workload before a reconciler when it has changed, and when time alone can have made something due. */
export class Controller {
  readonly queue = new WorkQueue();
  readonly #setting: ActionSetting;
  readonly #reconciler: Reconciler;
  readonly #errors: ErrorReporter;

  constructor(setting: ActionSetting, reconciler: Reconciler) {
    this.#setting = setting;
    this.#reconciler = reconciler;
    this.#errors = new ErrorReporter(reconciler.deed, setting.logger);
  }

  async run(): Promise<void> {
    const { signal } = this.#setting;
    const running = new Set<Promise<void>>();
    while (!signal.aborted) {
      for (const uid of this.#mayWrite() ? this.queue.take(this.#viewMs()) : []) {
        const visit: Promise<void> = this.#visit(uid).finally(() => running.delete(visit));
        running.add(visit);
        // Recording and HTTP go on between two looks.
        await giveWay();
        if (running.size >= WRITERS_MAX) await Promise.race(running);
      }
      await pause(ROUND_MS, signal);
    }
    await Promise.all(running);
  }

  #viewMs(): number {
    return this.#setting.folded.fold.vouchedToMs(this.#setting.cluster) ?? 0;
  }

  readonly #mayWrite = (): boolean => {
    const { signal, mayAct } = this.#setting;
    const isFresh = Math.abs(Date.now() - this.#viewMs()) <= VIEW_AGE_MS_MAX;
    return !signal.aborted && isFresh && Date.now() >= this.#errors.pausedToMs && (mayAct?.() ?? true);
  };

  async #visit(uid: string): Promise<void> {
    const { folded, writer, cluster, policy, options, signal } = this.#setting;
    const [nowMs, beganAtMs] = [this.#viewMs(), performance.now()];
    if (!this.#mayWrite()) return this.queue.done(uid, nowMs, nowMs, nowMs);
    let workload = uid;
    try {
      const facts = folded.factsOf({ cluster, uid });
      const ledger = facts && this.#reconciler.concerns(facts) && ledgerOf(facts, nowMs, policy);
      if (!ledger) return this.queue.done(uid, nowMs, Infinity, nowMs + LOOK_INTERVAL_MS_MIN);
      const [{ namespace, name }, notes] = [ledger, notesOf(facts)];
      workload = `${namespace}/${name}`;
      const nextMs = nextLookMs(ledger, notes, nowMs, modeIn(options, namespace), policy);
      const restMs = Math.max(LOOK_INTERVAL_MS_MIN, (performance.now() - beganAtMs) * LOOK_COST_FACTOR);

      let notedAtMs = 0;
      const logNote: Look["logNote"] = async (note, doneAtMs) => {
        // An earlier leader's clock may have been ahead, and the fold keeps the later of two notes.
        const atMs = Math.max(doneAtMs, notes[note.topic]?.atMs ?? 0);
        await writer.append([{ type: "NOTE", cluster, atMs, namespace, uid, note }]);
        notedAtMs = Date.now();
      };
      const result = await this.#reconciler.reconcile({ ledger, notes, nowMs, logNote, mayWrite: this.#mayWrite });
      if (notedAtMs) this.#errors.succeeded();
      // A tick from after a note follows it in the log, so the next look will know of the note.
      const restsToMs = Math.max(nowMs + restMs, notedAtMs + 1);
      this.queue.done(uid, nowMs, result === "later" ? nowMs + LATER_MS : nextMs, restsToMs);
    } catch (error) {
      if (!signal.aborted) this.#errors.failed(workload, error);
      this.queue.failed(uid, Date.now());
    }
  }
}

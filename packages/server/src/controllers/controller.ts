import { isUnrecorded, ledgerOf, newestIn, SKEW_MS_MAX, type WorkloadFacts } from "@jobclock/engine";
import { notesOf } from "@jobclock/projections/due";
import { regimeIn } from "../settings.ts";
import { ErrorReporter } from "./error-reporter.ts";
import {
  LATER_MS,
  POLL_MS,
  RECONCILE_COST_FACTOR,
  RECONCILE_INTERVAL_MS_MIN,
  SLICE_MS,
  STALE_REPORT_AFTER_MS,
  VIEW_AGE_MS_MAX,
  WORKERS_DEFAULT,
} from "./limits.ts";
import type { ActionSetting, ReconcileRequest, Reconciler } from "./reconciler.ts";
import { WorkQueue } from "./work-queue.ts";

/** Brings each workload before a reconciler when it has changed, and when time alone can have made something due. */
export class Controller {
  readonly queue: WorkQueue;
  readonly #setting: ActionSetting;
  readonly #reconciler: Reconciler;
  readonly #errors: ErrorReporter;
  #clockSteps = 0;
  /** On the monotonic clock: when a view that stays stale is to be reported. */
  #staleReportAtMs: number | undefined;

  constructor(setting: ActionSetting, reconciler: Reconciler) {
    this.#setting = setting;
    this.#reconciler = reconciler;
    this.queue = new WorkQueue(reconciler.retryMsMax);
    this.#errors = new ErrorReporter(reconciler.verb, setting.logger, setting.api.clock);
  }

  async run(): Promise<void> {
    const { signal, api } = this.#setting;
    const running = new Set<Promise<void>>();
    while (!signal.aborted) {
      this.#followClockSteps();
      this.#reportStaleView();
      let sliceEndsAtMs = api.clock.monotonicMs() + SLICE_MS;
      for (const uid of this.#mayWrite() ? this.queue.take(this.#viewMs()) : []) {
        const work: Promise<void> = this.#process(uid).finally(() => running.delete(work));
        running.add(work);
        if (running.size >= (this.#reconciler.workers ?? WORKERS_DEFAULT)) await Promise.race(running);
        if (api.clock.monotonicMs() < sliceEndsAtMs) continue;
        // Recording and HTTP go on in between.
        await api.clock.pause(0);
        sliceEndsAtMs = api.clock.monotonicMs() + SLICE_MS;
      }
      await api.clock.pause(POLL_MS, signal);
    }
    await Promise.all(running);
  }

  #vouchedToMs(): number {
    return this.#setting.folded.fold.vouchedToMs(this.#setting.cluster) ?? 0;
  }

  /** The newest instant that a tick vouches for, and that the API server's clock has surely reached. */
  #viewMs(): number {
    return Math.min(this.#vouchedToMs(), this.#setting.api.serverClock.earliestMs());
  }

  /** A tick from the future came from a wrong clock, and vouches for nothing. */
  #isViewFresh(): boolean {
    const { serverClock } = this.#setting.api;
    const ageMs = serverClock.nowMs() - this.#vouchedToMs();
    return serverClock.isSet && ageMs <= VIEW_AGE_MS_MAX && ageMs >= -SKEW_MS_MAX;
  }

  readonly #mayWrite = (): boolean => {
    const { signal, mayAct } = this.#setting;
    return !signal.aborted && this.#isViewFresh() && !this.#errors.isThrottled && (mayAct?.() ?? true);
  };

  /** The queue's instants were worked out on the old time. */
  #followClockSteps(): void {
    const { steps } = this.#setting.api.serverClock;
    if (steps !== this.#clockSteps) this.queue.hasten();
    this.#clockSteps = steps;
  }

  #reportStaleView(): void {
    const { api, logger, counters, cluster } = this.#setting;
    const { action } = this.#reconciler;
    if (!action || this.queue.size === 0 || this.#isViewFresh()) {
      this.#staleReportAtMs = undefined;
      return;
    }
    this.#staleReportAtMs ??= api.clock.monotonicMs() + STALE_REPORT_AFTER_MS;
    if (api.clock.monotonicMs() < this.#staleReportAtMs) return;
    this.#staleReportAtMs = Infinity;
    counters?.stoodDown(cluster, action, "stale-view");
    const text = `standing down: no ${action} while the view of the cluster is out of date`;
    logger.warn({ action, doubt: "stale-view" }, text);
  }

  #requestFor(facts: WorkloadFacts, nowMs: number): ReconcileRequest | undefined {
    const { api, writer, cluster, policy, options } = this.#setting;
    // What only imported files show may have been deleted long ago.
    const ledger = !isUnrecorded(facts) && this.#reconciler.concerns(facts) && ledgerOf(facts, nowMs, policy);
    if (!ledger) return undefined;
    const { namespace, uid } = ledger;
    const notes = notesOf(facts);
    const logNote: ReconcileRequest["logNote"] = async (note, doneAtMs = api.serverClock.nowMs()) => {
      // An earlier leader's clock may have been ahead, and the fold keeps the later of two notes.
      const atMs = Math.max(doneAtMs, notes[note.topic]?.atMs ?? 0);
      await writer.append([{ type: "NOTE", cluster, atMs, namespace, uid, note }]);
    };
    return { facts, ledger, notes, nowMs, regime: regimeIn(options, namespace), logNote, mayWrite: this.#mayWrite };
  }

  async #process(uid: string): Promise<void> {
    const { api, folded, cluster, signal } = this.#setting;
    const nowMs = this.#viewMs();
    const beganAtMs = api.clock.monotonicMs();
    if (!this.#mayWrite()) return this.queue.done(uid, nowMs, nowMs, nowMs);
    let workload = uid;
    try {
      const facts = folded.factsOf({ cluster, uid });
      const request = facts && this.#requestFor(facts, nowMs);
      const newestMs = facts && newestIn(facts.objects);
      if (!request) return this.queue.done(uid, nowMs, Infinity, nowMs + RECONCILE_INTERVAL_MS_MIN, newestMs);
      workload = `${request.ledger.namespace}/${request.ledger.name}`;
      const nextMs = this.#reconciler.nextDueMs(request);
      const costMs = api.clock.monotonicMs() - beganAtMs;
      let restsToMs = nowMs + Math.max(RECONCILE_INTERVAL_MS_MIN, costMs * RECONCILE_COST_FACTOR);

      const logNote: ReconcileRequest["logNote"] = async (...args) => {
        await request.logNote(...args);
        this.#errors.succeeded();
        // A tick from after a note follows it in the log, so the next pass will know of the note.
        restsToMs = Math.max(restsToMs, api.serverClock.nowMs() + 1);
      };
      const result = await this.#reconciler.reconcile({ ...request, logNote });
      if (result === "back-off") return this.queue.failed(uid, api.serverClock.nowMs());
      this.queue.done(uid, nowMs, result === "later" ? nowMs + LATER_MS : nextMs, restsToMs, newestMs);
    } catch (error) {
      if (!signal.aborted) this.#errors.failed(workload, error);
      this.queue.failed(uid, api.serverClock.nowMs());
    }
  }
}

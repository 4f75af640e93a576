import { sumOf } from "../../model/collections.ts";
import { formatMs } from "../../model/duration.ts";
import { REACTION_MS_MAX } from "../../model/limits.ts";
import { lengthOf, overlapMs, overlapping, type Span } from "../../model/spans.ts";
import { latest } from "../../model/time.ts";
import { plural } from "../../model/words.ts";
import type { WorkloadView } from "../view.ts";
import type { Rule } from "./rule.ts";

/** Shorter waits are the usual turnover of a busy cluster. */
const PARTLY_UNSCHEDULABLE_MS_MIN = 120_000;

export const neverRan: Rule = ({ ledger: { outcome, totalsMs, createdAtMs, drawnToMs }, view }) => {
  if (!outcome || outcome.result === "succeeded" || totalsMs.running > 0) return [];
  const wallMs = drawnToMs - createdAtMs;
  if (totalsMs.unknown > 0 || (wallMs === 0 && !view.tree.root.watched)) return [];
  // A container can start and fail within one second, which no interval shows.
  const ran = ({ attempts }: WorkloadView["slots"][number]) =>
    attempts.some(({ ranAtMs = Infinity, report }) => ranAtMs <= drawnToMs || report?.ran);
  const ranUnseen = view.gang ? view.slots.length > 0 && view.slots.every(ran) : view.slots.some(ran);
  if (ranUnseen && !view.tree.core.adapter?.stateInPhase) return [];
  return [{ code: "never-ran", message: `It ended after ${formatMs(wallMs)} without ever running.` }];
};

export const runOnceRestarted: Rule = ({ view }) => {
  if (!view.tree.root.adapter?.runOnce) return [];
  const restarted = view.slots.filter(({ attempts }) => {
    const done = attempts.findIndex((pod) => pod.ending?.succeeded);
    return (
      done >= 0 &&
      attempts.some((pod, index) => ((index > done ? pod.ranAtMs : pod.rerunAtMs) ?? Infinity) <= view.atMs)
    );
  });
  if (!restarted.length) return [];
  const message = `${restarted.length} of ${plural(view.slots.length, "ordinal")} started again after exiting 0, as a StatefulSet's pods always do; an Indexed Job runs each index once.`;
  return [{ code: "run-once-restarted", message }];
};

export const idleGpus: Rule = ({ ledger }) => {
  if (!ledger.gang) return [];
  const heldUp = ledger.intervals.filter(({ state }) => ["blocked", "gated", "stuck", "backoff"].includes(state));
  const idle = ledger.accelerators.filter(({ use }) => use === "idle");
  return [...Map.groupBy(idle, (use) => use.resource)].flatMap(([resource, uses]) => {
    const idleMs = sumOf(uses, (use) => use.amount * sumOf(overlapping(heldUp, use), (part) => overlapMs(part, use)));
    const during = new Set(uses.flatMap((use) => overlapping(heldUp, use)));
    const wallMs = sumOf(during, lengthOf);
    if (wallMs <= REACTION_MS_MAX) return [];
    const mean = Number((idleMs / wallMs).toFixed(1));
    const amount = Number.isInteger(mean) ? mean : `an average of ${mean}`;
    const message = `Placed pods held ${amount} ${resource} idle for ${formatMs(wallMs)} (${Math.round(idleMs / 1000)} GPU-seconds) while the gang could not run.`;
    return { code: "idle-gpus", message };
  });
};

/** An Indexed Job's pods often need each other, which nothing in the Job says. */
export const partlyUnschedulable: Rule = ({ ledger, view }) => {
  if (ledger.gang || !ledger.totalsMs.running || !view.tree.root.snapshot.podSets?.[0]?.indexed) return [];
  const running = ledger.intervals.filter(({ state }) => state === "running");
  const waits = view.pods.flatMap(({ spans }) => spans.filter(({ reason }) => reason === "Unschedulable"));
  const whileRunningMs = (wait: Span) => sumOf(overlapping(running, wait), (part) => overlapMs(part, wait));
  const longestMs = latest(waits.map(whileRunningMs)) ?? 0;
  const count = waits.filter((wait) => whileRunningMs(wait) >= PARTLY_UNSCHEDULABLE_MS_MIN).length;
  if (!count) return [];
  const message = `${plural(count, "pod")} had no node for up to ${formatMs(longestMs)} while others ran, which counts as running. If its pods need each other, add the annotation jobclock.dev/gang: "true".`;
  return [{ code: "partly-unschedulable", message }];
};

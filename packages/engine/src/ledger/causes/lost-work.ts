import type { LossCode, LostWork } from "../../model/causes.ts";
import { compareText, sumOf } from "../../model/collections.ts";
import type { Interval, Period } from "../../model/ledger.ts";
import { REACTION_MS_MAX, SKEW_MS_MAX } from "../../model/limits.ts";
import type { Run } from "../../model/pod.ts";
import { doubt, isEmpty, lengthOf, overlapping } from "../../model/spans.ts";
import { bisect, joinPeriods } from "../../model/time.ts";
import type { PodLife } from "../pods/pod-life.ts";
import { nameOfSlot, type SlotLife } from "../slots.ts";
import { failureOf, type Loss, lossOf } from "./loss.ts";
import { withLossMessage } from "./naming.ts";
import type { Scene } from "./why.ts";

/** The ranks of a gang notice within NCCL's timeout that one of them is gone. */
const GANG_FOLLOWS_MS_MAX = 10 * 60_000;

/** Work that was lost. A container that restarts in place makes several in one pod. */
export interface LostAttempt {
  pod: PodLife;
  slot: SlotLife;
  loss: Loss;
  atMs: number;
  periods: Period[];
}

const within = (periods: readonly Period[], bounds: Period): Period[] =>
  overlapping(periods, bounds)
    .map(({ fromMs, toMs }) => ({ fromMs: Math.max(fromMs, bounds.fromMs), toMs: Math.min(toMs, bounds.toMs) }))
    .filter((part) => !isEmpty(part));

function lastOf(periods: Period[], limitMs: number): Period[] {
  let leftMs = limitMs;
  const kept: Period[] = [];
  for (const { fromMs, toMs } of periods.toReversed()) {
    if (leftMs > 0) kept.unshift({ fromMs: Math.max(fromMs, toMs - leftMs), toMs });
    leftMs -= toMs - fromMs;
  }
  return kept;
}

/** The failed runs of main containers that ended before `beforeMs`, oldest first. */
function failedRunsOf({ facts }: PodLife, beforeMs: number): Run[] {
  const runs = new Map<number, Run>();
  for (const { snapshot } of facts.head?.placement?.restartPolicy === "Never" ? [] : facts.history) {
    for (const run of snapshot.runs ?? []) {
      const { init, exitCode, startedAtMs, finishedAtMs = Infinity } = run;
      if (!init && exitCode && startedAtMs && finishedAtMs < beforeMs) runs.set(finishedAtMs, run);
    }
  }
  return [...runs].sort(([a], [b]) => a - b).map(([, run]) => run);
}

function lostBy(scene: Scene, slot: SlotLife, pod: PodLife, running: Interval[]): LostAttempt[] {
  const { untilMs, ending: end, gaps } = scene.view;
  const { ending, ranAtMs = Infinity } = pod;
  if (ranAtMs > untilMs) return [];
  const hasEnded = ending?.atMs !== undefined && ending.atMs <= untilMs;
  const result = end && end.atMs <= untilMs ? end.outcome.result : undefined;
  const atMs = hasEnded ? (ending.atMs as number) : untilMs;
  const restarts = failedRunsOf(
    pod,
    hasEnded && !ending.succeeded ? atMs - (ending.deleted ? SKEW_MS_MAX : 0) : atMs + 1,
  );
  const isCutShort = hasEnded
    ? !ending.succeeded
    : result !== undefined && result !== "succeeded" && ending?.reason !== "Gone";
  if (!isCutShort && !restarts.length) return [];

  // A rank that runs while its gang cannot does no work.
  const worked = doubt(pod.spans, gaps).flatMap((part) => (part.state === "running" ? within(running, part) : []));
  const lost: LostAttempt[] = [];
  const add = (loss: Loss, toMs: number, fromMs = lost.at(-1)?.atMs ?? 0) =>
    lost.push({ pod, slot, loss, atMs: toMs, periods: within(worked, { fromMs, toMs }) });
  for (const run of restarts) add(failureOf(pod, run, true), run.finishedAtMs as number);
  const isBetweenRuns = restarts.length > 0 && !within(worked, { fromMs: lost.at(-1)?.atMs ?? 0, toMs: atMs }).length;
  if (!isCutShort || isBetweenRuns) return lost;
  const loss = lossOf(scene, pod, atMs, hasEnded);
  // A launcher's workers, or a driver's executors, are deleted when their work is done.
  const isDismissed =
    loss.code === "deleted" &&
    slot.attempts.at(-1) === pod &&
    (result === "succeeded" || (hasEnded && isWorker(scene, slot)));
  if (!isDismissed) add(loss, atMs);
  return lost;
}

function isWorker({ view }: Scene, { role }: SlotLife): boolean {
  const leader = view.tree.root.adapter?.follows?.leader;
  return leader !== undefined && role !== leader;
}

/** Of losses at one instant, the one that explains the others comes first. */
const MERE_CONSEQUENCES: LossCode[] = ["crashed", "deleted"];
const rankOf = ({ loss }: LostAttempt): number => MERE_CONSEQUENCES.indexOf(loss.code);

/** The ranks that were running when one was lost, and crashed or were deleted soon after, lost their work to its cause. */
function shareCauses(attempts: LostAttempt[]): LostAttempt[] {
  // A node's clock can date a rank's crash just before the eviction that caused it.
  const timeOf = (attempt: LostAttempt) => attempt.atMs + (rankOf(attempt) + 1) * SKEW_MS_MAX;
  let first: LostAttempt | undefined;
  return attempts
    .toSorted((a, b) => timeOf(a) - timeOf(b))
    .map((attempt) => {
      const wasRunningThen =
        first !== undefined &&
        (attempt.periods[0]?.fromMs ?? attempt.pod.ranAtMs ?? 0) < first.atMs &&
        attempt.pod !== first.pod;
      const follows =
        first && wasRunningThen && rankOf(attempt) >= 0 && attempt.atMs <= first.atMs + GANG_FOLLOWS_MS_MAX;
      if (first && follows) return { ...attempt, loss: first.loss };
      if (!first || !wasRunningThen || attempt.atMs > first.atMs + REACTION_MS_MAX) first = attempt;
      return attempt;
    });
}

export function lostAttemptsOf(scene: Scene, intervals: Interval[]): LostAttempt[] {
  const { slots, gang, declared, tree } = scene.view;
  const running = intervals.filter(({ state }) => state === "running");
  const all = slots.flatMap((slot) => slot.attempts.flatMap((pod) => lostBy(scene, slot, pod, running)));
  if (!all.length) return all;
  all.sort((a, b) => a.atMs - b.atMs || compareText(a.pod.facts.name, b.pod.facts.name));
  const limitMs = (declared.checkpointEverySeconds ?? Infinity) * 1000;
  const shared = gang || tree.root.adapter?.follows ? shareCauses(all) : all;
  // One that ran for long with no work to show was idle, or was not seen: neither is a loss of nothing.
  const isBrief = ({ pod, atMs }: LostAttempt) => atMs - (pod.ranAtMs ?? 0) <= SKEW_MS_MAX;
  return shared
    .filter((attempt) => attempt.periods.length > 0 || isBrief(attempt))
    .map((attempt) => ({ ...attempt, periods: lastOf(attempt.periods, limitMs) }));
}

/** Pods that work together lose the same wall time, which is counted for the first of them. */
export function lostWorkOf({ view }: Scene, attempts: LostAttempt[]): LostWork[] {
  const isShared = view.gang || view.tree.root.adapter?.follows !== undefined;
  const counted: Period[] = [];
  return attempts.map(({ pod, slot, loss, atMs, periods }) => {
    const twiceMs = sumOf(periods, (period) => sumOf(within(counted, period), lengthOf));
    const ms = sumOf(periods, lengthOf) - twiceMs;
    if (isShared && ms > 0) {
      // Losses come in the order of their time, so only the last few periods can touch these.
      const recent = counted.splice(bisect(counted, ({ toMs }) => toMs >= (periods[0] as Period).fromMs));
      for (const period of joinPeriods([...recent, ...periods])) counted.push(period);
    }
    return withLossMessage({ ...loss, ms, atMs, slot: nameOfSlot(slot), pod: pod.facts.name, node: pod.node });
  });
}

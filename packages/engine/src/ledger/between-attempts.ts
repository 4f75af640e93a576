import { REACTION_MS_MAX, SILENCE_MS_MAX } from "../model/limits.ts";
import { clip, isEmpty, type Span, span } from "../model/spans.ts";
import { ascending, bisect } from "../model/time.ts";
import type { PodLife } from "./pods/pod-life.ts";
import { awaitingPod, ifWitnessed, type Roster, type Setting } from "./setting.ts";
import type { SlotLife } from "./slots.ts";
import { evidenceFor, type Owner } from "./tree.ts";

/** A slot from the end of one pod, or from the start, until its next pod or its next owner. */
interface Interlude {
  setting: Setting;
  slot: SlotLife;
  roster: Roster;
  before?: PodLife;
  next?: PodLife;
  hasSuccessor: boolean;
  fromMs: number;
  evidence?: string;
}

const finishing = (fromMs: number, evidence?: string, patienceMs?: number): Span =>
  span(fromMs, Infinity, "finishing", { weak: true, evidence, patienceMs });

/** Each hold starts the wait anew, and it ends when the owner has succeeded without this slot. */
function awaitingFrom({ setting: { holds, gang }, roster, evidence }: Interlude, fromMs: number): Span[] {
  const doneAtMs = roster.succeededAtMs ?? Infinity;
  const edges = holds.flatMap((hold) => [hold.fromMs, hold.toMs]).filter((ms) => fromMs < ms && ms < doneAtMs);
  const cuts = ascending([fromMs, ...edges]);
  const waits = cuts.map((cutMs, index) => awaitingPod(cutMs, cuts[index + 1] ?? doneAtMs, !gang, evidence));
  return [...waits, finishing(doneAtMs, evidence)];
}

const beforeFirstPod = (interlude: Interlude): Span[] => awaitingFrom(interlude, interlude.fromMs);

/** The slot is free for another pod for as long as its owner needs more successes. */
const afterSuccess = ({ fromMs, roster, evidence }: Interlude): Span[] => [
  awaitingPod(fromMs, roster.satisfiedAtMs, true, evidence),
  finishing(roster.satisfiedAtMs, evidence),
];

/** A pod that a hold took away is not retried: its slot starts anew when the hold ends. */
function beforeRetry(interlude: Interlude): Span[] {
  const { setting, slot, roster, before, next, fromMs, evidence } = interlude;
  const resumedAtMs = setting.holds.find((hold) => hold.toMs >= fromMs)?.toMs ?? Infinity;
  const isToldAsRetry = next?.report?.step !== undefined;
  const patienceMs = isToldAsRetry ? Infinity : (slot.podSet?.retry?.delayMsMax ?? 0) + SILENCE_MS_MAX;
  const toMs = Math.min(resumedAtMs, roster.succeededAtMs ?? Infinity);
  const backoff = span(fromMs, toMs, "backoff", { reason: before?.ending?.reason, evidence, patienceMs });
  return [backoff, ...awaitingFrom(interlude, resumedAtMs)];
}

/** It holds nothing up. If nothing else is at work, the controller has yet to draw the conclusion. */
const afterFinalFailure = ({ fromMs, evidence }: Interlude): Span[] => [finishing(fromMs, evidence, SILENCE_MS_MAX)];

const isAmong = (ranges: string | undefined, index: number): boolean =>
  (ranges?.split(",") ?? []).some((range) => {
    const [first = Number.NaN, last = first] = range.split("-").map(Number);
    return first <= index && index <= last;
  });

/** A next attempt needs evidence: that it came, or an owner that wants the slot filled and has retries left. */
function canBeRetried({ slot, roster, before, next, hasSuccessor, fromMs }: Interlude): boolean {
  if (next || hasSuccessor || !roster.complete) return true;
  if (before?.parent?.parent?.snapshot.restartsParts) return true;
  const podSet = slot.podSet ?? before?.parent?.snapshot.podSets?.find(({ indexed }) => indexed);
  if (before?.ending?.deleted) return podSet !== undefined;
  if (!podSet?.retry || isAmong(podSet.retry.failedIndexes, slot.index - podSet.firstIndex)) return false;
  return bisect(roster.failedMs, (atMs) => atMs > fromMs) <= (podSet.retry.failuresMax ?? Infinity);
}

function caseOf(interlude: Interlude): (interlude: Interlude) => Span[] {
  if (!interlude.before) return beforeFirstPod;
  if (interlude.before.ending?.succeeded) return afterSuccess;
  return canBeRetried(interlude) ? beforeRetry : afterFinalFailure;
}

/** A slot's time from the end of one pod, or from the start, until the next pod. */
export function betweenAttempts(setting: Setting, slot: SlotLife, before?: PodLife, next?: PodLife): Span[] {
  const { rosters, gang, tree, untilMs } = setting;
  const fromMs = before ? before.ending?.atMs : slot.askedBy[0]?.createdAtMs;
  const toMs = next?.createdAtMs ?? Infinity;
  const owner = before?.parent ?? slot.askedBy[0];
  const roster = rosters.get(owner);
  if (fromMs === undefined || fromMs >= toMs || !owner || !roster) return [];

  // A new owner, as after a restart of the whole set, asks for the slot afresh.
  const notBeforeMs = Math.max(owner.createdAtMs, before?.createdAtMs ?? 0);
  const successor = slot.askedBy.find(
    (other) => other !== owner && other.createdAtMs >= notBeforeMs && other.createdAtMs < toMs,
  );
  const handoverMs = successor?.createdAtMs ?? Infinity;
  const evidence = before && evidenceFor(before.facts, before.facts.history.at(-1));
  const interlude = { setting, slot, roster, before, next, hasSuccessor: successor !== undefined, fromMs, evidence };

  const isClosedByEnd = !next && before !== undefined && rosters.get(tree.root)?.endedAtMs === untilMs;
  // A deletion is dated by its arrival, so the pod may have gone because the workload already had.
  const endsByArrival = isClosedByEnd && tree.root.facts.gone?.atMs === untilMs;
  if (endsByArrival && before.ending?.deleted && untilMs - fromMs <= REACTION_MS_MAX) {
    return [span(fromMs, untilMs, "unknown", { reason: "Deletion", weak: true })];
  }
  const isClosed = next !== undefined || isClosedByEnd;
  const witnessed = (claims: Span[], by: Owner, endMs: number) =>
    claims
      .map((claim) => clip(claim, fromMs, Math.min(endMs, toMs, isClosedByEnd ? untilMs : Infinity)))
      .filter((claim) => !isEmpty(claim))
      .map((claim) => ifWitnessed(setting, claim, { owner: by, before, isClosed }));
  const own = witnessed(caseOf(interlude)(interlude), owner, handoverMs);
  return successor ? [...own, ...witnessed([awaitingPod(handoverMs, toMs, !gang, evidence)], successor, toMs)] : own;
}

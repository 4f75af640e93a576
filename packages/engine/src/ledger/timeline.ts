// Here all claims about a workload meet, and what has no evidence becomes `unknown`, whatever its adapter left unsaid.
import { SILENCE_MS_MAX, SKEW_MS_MAX } from "../model/limits.ts";
import { doubt, overlapping, type Span, span, strongest } from "../model/spans.ts";
import { combinedSpans } from "./combine.ts";
import { reportedSpans } from "./reported.ts";
import type { WorkloadView } from "./view.ts";

/** At each instant, the claim of the first layer that has one. */
function layered(...layers: Span[][]): Span[] {
  const depths = new Map<Span, number>();
  for (const [depth, layer] of layers.entries())
    for (const claim of layer) if (!depths.has(claim)) depths.set(claim, depth);
  return strongest([...depths.keys()], (claim) => depths.get(claim) ?? 0);
}

const isKnown = ({ state }: Span): boolean => state !== "unknown";

/** A pod shows it, and not the mere absence of one. */
const isShownByPod = (claim: Span): boolean => isKnown(claim) && !claim.weak && claim.patienceMs === undefined;

/** A hold covers only what it really stops. */
function underHolds({ tree, holds, withheld, untilMs }: WorkloadView, ofPods: Span[], reportedWaits: Span[]): Span[] {
  const rest = span(tree.root.createdAtMs, Infinity, "unknown", { reason: "NoHistory" });
  if (!holds.length && !reportedWaits.length) return strongest([...ofPods, rest], (claim) => (claim === rest ? 1 : 0));

  const { holdSparesPods, hasSteps } = tree.root.adapter ?? {};
  const sure = holds.filter(isKnown);
  const runningDuring = (hold: Span) => overlapping(ofPods, hold).filter(({ state }) => state === "running");
  const runsOn = sure.flatMap((hold) =>
    runningDuring(hold).filter(({ toMs }) => Math.min(toMs, hold.toMs, untilMs) - hold.fromMs > SILENCE_MS_MAX),
  );
  const alreadyPlaced = withheld.flatMap(runningDuring);
  // One step's wait says nothing of another step whose pod is gone.
  const unknownSteps = hasSteps ? ofPods.filter((claim) => !isKnown(claim) && !claim.weak) : [];
  // A hold that a gap has put in doubt yields to whatever the pods say.
  return layered(
    [...runsOn, ...alreadyPlaced],
    holdSparesPods ? withheld : sure,
    [...ofPods.filter(isShownByPod), ...unknownSteps],
    [...sure, ...reportedWaits],
    ofPods,
    holds,
    [rest],
  );
}

/** A silence that outlasts the patience of its claims is unknown from its start. */
function withoutLongSilences(timeline: Span[], untilMs: number): Span[] {
  const result: Span[] = [];
  for (let start = 0; start < timeline.length;) {
    const first = timeline[start] as Span;
    let end = start + 1;
    let patienceMs = first.patienceMs;
    for (; patienceMs !== undefined && timeline[end]?.patienceMs !== undefined; end++) {
      patienceMs = Math.max(patienceMs, timeline[end]?.patienceMs ?? 0);
    }
    const toMs = (timeline[end - 1] as Span).toMs;
    const isTooLong = patienceMs !== undefined && Math.min(toMs, untilMs) - first.fromMs > patienceMs;
    if (isTooLong) result.push(span(first.fromMs, toMs, "unknown", { reason: "NoPod" }));
    else for (let index = start; index < end; index++) result.push(timeline[index] as Span);
    start = end;
  }
  return result;
}

/** Reasons for `unknown` that a status cannot see past, since it is itself out of date then. */
const BEYOND_A_STATUS = ["RunsElsewhere", "NodeLost", "Deletion"];

/** What a status proves fills in for pods that the input lacks. */
function filledIn(timeline: Span[], reported: Span[]): Span[] {
  if (!reported.length) return timeline;
  const isBlank = ({ state, reason = "" }: Span) => state === "unknown" && !BEYOND_A_STATUS.includes(reason);
  if (!timeline.some(isBlank)) return timeline;
  return layered(
    timeline.filter((claim) => !isBlank(claim)),
    reported.filter(isKnown),
    timeline,
  );
}

/** What succeeded did run. If the timeline has no room for that, it is the timeline that is wrong. */
function agreeingWithSuccess({ pods, untilMs }: WorkloadView, timeline: Span[]): Span[] {
  const life = timeline.filter(({ fromMs }) => fromMs < untilMs);
  if (life.some(({ state }) => state === "running" || state === "unknown")) return timeline;
  const ran = pods.flatMap(({ spans }) => spans.filter(({ state, fromMs }) => state === "running" && fromMs < untilMs));
  if (ran.length) return layered(ran, timeline);
  const ranWithinASecond = pods.some(({ ranAtMs = Infinity }) => ranAtMs <= untilMs + SKEW_MS_MAX);
  const last = life.findLast(({ state }) => state !== "finishing") ?? life.at(-1);
  if (ranWithinASecond || !last) return timeline;
  return layered([span(last.fromMs, untilMs, "unknown", { reason: "PodGone" })], timeline);
}

/** Every instant in exactly one state. */
export function timelineOf(view: WorkloadView): Span[] {
  const { tree, gaps, ending, untilMs, atMs } = view;
  const reported = doubt(reportedSpans(tree, view.gang, atMs), gaps);
  const isWait = ({ state }: Span) => state !== "running" && state !== "unknown";
  const claimed = underHolds(view, combinedSpans(view), reported.filter(isWait));
  const timeline = filledIn(withoutLongSilences(claimed, untilMs), reported);
  const hasSucceeded = ending?.outcome.result === "succeeded" && ending.atMs <= atMs;
  return hasSucceeded ? agreeingWithSuccess(view, timeline) : timeline;
}

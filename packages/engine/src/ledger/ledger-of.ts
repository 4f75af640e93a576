import { BUILT_IN_KINDS } from "../kinds/table.ts";
import { isInferred, type WorkloadFacts } from "../model/facts.ts";
import {
  type Interval,
  type Lane,
  type Ledger,
  type Missing,
  type Outcome,
  type Policy,
  STATES,
  type State,
} from "../model/ledger.ts";
import { doubt, type Span, span, strongest, toIntervals } from "../model/spans.ts";
import { attemptsIn } from "./attempts.ts";
import { explain } from "./causes/explain.ts";
import { combinedSpans } from "./combine.ts";
import { enforcementIn, stopOf } from "./enforced.ts";
import { findingsOf } from "./findings/all.ts";
import { withTimeGivenBack } from "./given-back.ts";
import { isWrittenBy, nativeClocksOf } from "./native-clocks.ts";
import { withPolicy } from "./policy.ts";
import { currentPod } from "./slots.ts";
import { stallsOf } from "./stalls.ts";
import { viewOf, type WorkloadView } from "./view.ts";

/** Every instant in exactly one state: holds override the pods, and what neither covers is unknown. */
function timelineOf(view: WorkloadView): Span[] {
  const { root } = view.tree;
  const holds = new Set(view.holds);
  const rest = span(root.createdAtMs, Infinity, "unknown", { reason: "NoHistory" });
  const ofPods = combinedSpans(view);
  // A hold that a gap has put in doubt yields to pods that prove otherwise.
  const rank = (claim: Span) => (claim === rest ? 3 : !holds.has(claim) ? 1 : claim.state === "unknown" ? 2 : 0);
  return strongest([...holds, ...ofPods, rest], rank);
}

function outcomeOf({ ending, tree }: WorkloadView, facts: WorkloadFacts): Outcome | undefined {
  const note = enforcementIn(facts);
  const isOurs =
    ending?.outcome.killedBy && tree.root.snapshot.deadlines?.some((deadline) => isWrittenBy(note, deadline));
  return isOurs ? { ...ending.outcome, killedBy: note?.clock } : ending?.outcome;
}

function missingFrom({ tree, pods }: WorkloadView, intervals: Interval[]): Missing[] {
  const reasons = new Set(intervals.filter(({ state }) => state === "unknown").map(({ reason }) => reason));
  const hasEvents = [...tree.owners, ...pods].some(({ facts }) => facts.eventsFromMs !== undefined);
  const isThin = reasons.has("PodGone") || reasons.has("NoHistory") || reasons.has("NodeLost");
  const lacks: Record<Missing, boolean> = {
    workload: isInferred(tree.root.facts) && tree.root.adapter !== undefined,
    pods: reasons.has("PodGone") || (isThin && !pods.length),
    events: isThin && !hasEvents,
    history: isThin,
    watch: reasons.has("Gap"),
  };
  return (Object.keys(lacks) as Missing[]).filter((what) => lacks[what]);
}

/** A workload's ledger at an instant. Undefined if it did not exist yet. */
export function ledgerOf(
  facts: WorkloadFacts,
  atMs: number,
  policy?: Policy,
  kinds = BUILT_IN_KINDS,
): Ledger | undefined {
  const view = viewOf(facts, atMs, kinds);
  const { tree, untilMs, gang } = view;
  const { root } = tree;
  if (root.createdAtMs > atMs) return undefined;

  const hasEnded = view.ending !== undefined && view.ending.atMs <= atMs;
  const timeline = timelineOf(view);
  const explained = explain(view, facts, timeline);
  const { intervals } = explained;
  const totalsMs = Object.fromEntries(STATES.map((state) => [state, 0])) as Record<State, number>;
  for (const { state, fromMs, toMs } of intervals) totalsMs[state] += toMs - fromMs;
  // A tick vouches for its own instant too.
  const now = timeline.findLast(({ fromMs }) => fromMs < atMs || (fromMs === atMs && fromMs !== facts.vouchedToMs));
  const outcome = hasEnded ? outcomeOf(view, facts) : undefined;
  const admitter = tree.owners
    .filter(({ adapter }) => adapter?.admits === "by-suspending")
    .sort((a, b) => b.createdAtMs - a.createdAtMs)[0]?.facts;
  const { apiVersion, kind, namespace, name, uid, head } = root.facts;
  const owner = facts.above ?? root.facts.owner;
  const stalls = stallsOf(view, intervals, !hasEnded && ["blocked", "starting", "backoff"].includes(now?.state ?? ""));

  const ledger = withPolicy(
    {
      cluster: facts.cluster,
      apiVersion,
      kind,
      namespace,
      name,
      uid,
      owner: owner && { kind: owner.kind, name: owner.name },
      queue: kinds.queueOf(head?.labels) ?? tree.owners.find(({ snapshot }) => snapshot.queue)?.snapshot.queue,
      admission: admitter && {
        apiVersion: admitter.apiVersion,
        kind: admitter.kind,
        name: admitter.name,
        uid: admitter.uid,
      },
      labels: head?.labels ?? {},
      gang,
      declared: view.declared,
      createdAtMs: root.createdAtMs,
      endedAtMs: hasEnded ? untilMs : undefined,
      drawnToMs: untilMs,
      state: hasEnded ? "ended" : (now?.state ?? "unknown"),
      reason: (outcome ?? now)?.reason,
      message: (outcome ?? now)?.message,
      outcome,
      stop: stopOf(tree, facts, atMs),
      totalsMs,
      stalls,
      clocks: withTimeGivenBack(nativeClocksOf(view, facts), view, facts, intervals),
      slots: view.slots.flatMap(({ role, index, attempts: all }) => {
        const attempts = all.filter((pod) => pod.createdAtMs <= untilMs);
        const pod = currentPod(attempts, untilMs);
        return pod ? { role, index, pod: pod.facts.name, node: pod.node, attempts: attempts.length } : [];
      }),
      attempts: view.slots.flatMap((slot) => attemptsIn(slot, untilMs).map(({ attempt }) => attempt)),
      ...explained,
      findings: [],
      missing: missingFrom(view, intervals),
    },
    policy,
  );
  ledger.findings = findingsOf({ ledger, view, facts });
  return ledger;
}

/** Each slot's attempts, for a timeline. */
export function lanesOf(facts: WorkloadFacts, atMs: number, kinds = BUILT_IN_KINDS): Lane[] {
  const { slots, gaps, untilMs, tree } = viewOf(facts, atMs, kinds);
  const within = { fromMs: tree.root.createdAtMs, toMs: untilMs };
  return slots.map((slot) => ({
    role: slot.role,
    index: slot.index,
    attempts: attemptsIn(slot, untilMs).map(({ pod, attempt }) => ({
      ...attempt,
      intervals: toIntervals(doubt(pod.spans, gaps), within),
    })),
  }));
}

import { BUILT_IN_KINDS } from "../kinds/table.ts";
import { isInferred, type WorkloadFacts } from "../model/facts.ts";
import {
  type Interval,
  type Lane,
  type Ledger,
  type Missing,
  type Policy,
  STATES,
  type State,
} from "../model/ledger.ts";
import { doubt, toIntervals } from "../model/spans.ts";
import { attemptsIn } from "./attempts.ts";
import { explain } from "./causes/explain.ts";
import { quotesAbout, requoted } from "./causes/quotes.ts";
import { earlierRunsOf } from "./ending.ts";
import { stopOf } from "./enforced.ts";
import { findingsOf } from "./findings/all.ts";
import { withTimeGivenBack } from "./given-back.ts";
import { nativeClocksOf } from "./native-clocks.ts";
import { outcomeOf } from "./outcome.ts";
import { applyPolicy } from "./policy.ts";
import { currentPod } from "./slots.ts";
import { stallsOf } from "./stalls.ts";
import { timelineOf } from "./timeline.ts";
import { viewOf, type WorkloadView } from "./view.ts";

const NO_TIME = Object.fromEntries(STATES.map((state) => [state, 0])) as Record<State, number>;

function missingFrom({ tree, pods }: WorkloadView, intervals: Interval[]): Missing[] {
  const reasons = new Set(intervals.filter(({ state }) => state === "unknown").map(({ reason }) => reason));
  const hasEvents = [...tree.owners, ...pods].some(({ facts }) => facts.eventsFromMs !== undefined);
  const isThin =
    reasons.has("PodGone") ||
    reasons.has("NoHistory") ||
    reasons.has("NodeLost") ||
    (reasons.has("NoPod") && !tree.root.watched);
  const lacks: Record<Missing, boolean> = {
    workload: isInferred(tree.root.facts) && tree.root.adapter !== undefined,
    pods: reasons.has("PodGone") || (isThin && !pods.length && !tree.root.snapshot.madeNoPod),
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
  if ((facts.objects[0]?.createdAtMs ?? 0) > atMs) return undefined;
  const view = viewOf(facts, atMs, kinds);
  const { tree, untilMs, gang } = view;
  const { root } = tree;
  if (root.createdAtMs > atMs) return undefined;

  const ending = view.ending && view.ending.atMs <= atMs ? view.ending : undefined;
  const hasEnded = ending !== undefined || view.lastEvidenceMs !== undefined;
  const timeline = timelineOf(view);
  const explained = explain(view, facts, timeline);
  const { intervals, gpuMsByPod } = explained;
  const totalsMs = { ...NO_TIME };
  for (const { state, fromMs, toMs } of intervals) totalsMs[state] += toMs - fromMs;
  // A tick vouches for its own instant too.
  const now = timeline.findLast(({ fromMs }) => fromMs < atMs || (fromMs === atMs && fromMs !== facts.vouchedToMs));
  const clocks = withTimeGivenBack(nativeClocksOf(view, facts), view, facts, intervals);
  const outcome = ending && outcomeOf(view, facts, ending, clocks);
  const runs = earlierRunsOf(root, atMs).map(({ rerunAtMs: _, ...run }) => run);
  // A span has the last words of its whole wait, and an interval those that had been said by its end.
  const quoted = intervals.at(-1);
  const present = hasEnded ? outcome : quoted?.state === now?.state && quoted?.reason === now?.reason ? quoted : now;
  const admitter = tree.owners
    .filter(({ adapter, parent, ownerPod }) => adapter?.admits === "by-suspending" && !parent?.parent && !ownerPod)
    .sort((a, b) => b.createdAtMs - a.createdAtMs)[0]?.facts;
  const { apiVersion, kind, namespace, name, uid, head } = root.facts;
  const owner = facts.above ?? root.facts.owner;
  const stalls = stallsOf(view, intervals, !hasEnded && ["blocked", "starting", "backoff"].includes(now?.state ?? ""));

  const ledger = applyPolicy<Ledger>(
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
      reason: present?.reason,
      message: present?.message,
      outcome,
      outcomeEvidence: ending?.evidence,
      runs: runs.length ? runs : undefined,
      stop: stopOf(tree, facts, atMs),
      totalsMs,
      stalls,
      stuck: undefined,
      clocks,
      slots: view.slots.flatMap(({ role, index, attempts: all }) => {
        const attempts = all.filter((pod) => pod.createdAtMs <= untilMs);
        const pod = currentPod(attempts, untilMs);
        const node = (pod?.placedAtMs ?? 0) <= untilMs ? pod?.node : undefined;
        return pod ? { role, index, pod: pod.facts.name, node, attempts: attempts.length } : [];
      }),
      attempts: view.slots.flatMap((slot) => attemptsIn(slot, untilMs, gpuMsByPod).map(({ attempt }) => attempt)),
      // Field by field, so that all ledgers share one layout in memory.
      intervals,
      causes: explained.causes,
      unseen: explained.unseen,
      lostWork: explained.lostWork,
      accelerators: explained.accelerators,
      ownerLabels: explained.ownerLabels,
      namespaceLabels: explained.namespaceLabels,
      clusterQueue: explained.clusterQueue,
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
      intervals: toIntervals(
        doubt(pod.spans, gaps).flatMap((span) => requoted(span, quotesAbout(pod, span))),
        within,
      ),
    })),
  }));
}

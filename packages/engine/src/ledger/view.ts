import type { Registry } from "../kinds/registry.ts";
import { isInferred, type WorkloadFacts } from "../model/facts.ts";
import type { Declared } from "../model/ledger.ts";
import { EVENTS_GROUP_KIND } from "../model/record.ts";
import { clip, doubt, gapSpans, overlapping, rankBy, type Span, span, strongest } from "../model/spans.ts";
import { declaredBy } from "./declared.ts";
import { derivedEndingOf } from "./derived-ending.ts";
import { type Ending, endingOf } from "./ending.ts";
import { gangClaims, isGang } from "./gang.ts";
import { holdsOf } from "./holds.ts";
import { lastEvidenceOf } from "./last-evidence.ts";
import { afterDump, beforeRecording, pastDeadline } from "./out-of-sight.ts";
import { type PodLife, podLife } from "./pods/pod-life.ts";
import { refusalSpans } from "./refusals.ts";
import { awaitingPod, ifWitnessed, rostersOf, type Setting } from "./setting.ts";
import { slotSpans } from "./slot-spans.ts";
import { type SlotLife, slotsOf } from "./slots.ts";
import { type Tree, treeOf } from "./tree.ts";

/** A workload's facts, read. It uses all evidence, also that from after the instant asked for. */
export interface WorkloadView {
  tree: Tree;
  declared: Declared;
  gang: boolean;
  pods: PodLife[];
  slots: SlotLife[];
  /** Those of the whole workload. */
  holds: Span[];
  /** Of `holds`, the time in which its pods were only kept from being placed. */
  withheld: Span[];
  gaps: Span[];
  ending?: Ending;
  /** Where the ledger stops although nothing says that the workload has ended. */
  lastEvidenceMs?: number;
  /** The workload's end, or the instant asked for if that is earlier. */
  untilMs: number;
  /** The instant asked for. Nothing later may show. */
  atMs: number;
  /** The states of some roles' slots as one timeline: their best, or for a gang their worst. */
  spansOf(isChosen?: (role: string) => boolean, asGang?: boolean): Span[];
  /** The claims of one slot, which may overlap. */
  claimsOf(slot: SlotLife): Span[];
}

// An unknown pod may have been running, so it hides all but a running one. In a gang it hides all but a waiting one.
const BEST = rankBy(
  "running",
  "unknown",
  "starting",
  "stuck",
  "blocked",
  "queued",
  "suspended",
  "gated",
  "backoff",
  "finishing",
);
const WORST = rankBy(
  "suspended",
  "queued",
  "blocked",
  "unknown",
  "gated",
  "stuck",
  "backoff",
  "starting",
  "running",
  "finishing",
);

/** Until its controller asks for pods. Each hold starts that wait anew. */
function beforeAnySlot(setting: Setting, claims: Span[]): Span[] {
  const { holds, tree } = setting;
  const askedAtMs = claims.reduce((soonest, claim) => Math.min(soonest, claim.fromMs), Infinity);
  return [tree.root.createdAtMs, ...holds.map((hold) => hold.toMs)].map((fromMs, index) => {
    const toMs = Math.min(askedAtMs, holds[index]?.fromMs ?? Infinity);
    return ifWitnessed(setting, awaitingPod(fromMs, toMs, true), { owner: tree.root, isClosed: toMs < Infinity });
  });
}

/** Beside the pods that we know, those that are gone may have run. */
const besideMissingPods = ({ tree, rosters }: Setting): Span[] =>
  tree.owners.flatMap((owner) => {
    const roster = rosters.get(owner);
    const isParallel = (owner.snapshot.podSets?.[0]?.size ?? 0) > 1;
    if (!isParallel || roster?.complete || owner.watched) return [];
    return span(owner.createdAtMs, roster?.endedAtMs ?? Infinity, "unknown", { reason: "PodGone" });
  });

const unlessGangDiffers = (spans: Span[], asGang: Span[]): Span[] =>
  spans.flatMap((whole) =>
    overlapping(asGang, whole).map(({ fromMs, toMs, state }) => {
      const part = clip(whole, fromMs, toMs);
      return state === whole.state ? part : span(part.fromMs, part.toMs, "unknown", { reason: "NoHistory" });
    }),
  );

export function viewOf(facts: WorkloadFacts, atMs: number, kinds: Registry): WorkloadView {
  const tree = treeOf(facts, atMs, kinds);
  const { root } = tree;
  const declared = declaredBy(tree, facts, atMs);
  const gang = isGang(tree) || Boolean(declared.gang);
  const ofEvents = facts.gaps.filter(({ groupKind }) => groupKind === EVENTS_GROUP_KIND);
  const logged = ofEvents.length ? facts.gaps.filter(({ groupKind }) => groupKind !== EVENTS_GROUP_KIND) : facts.gaps;
  const eventGaps = gapSpans(ofEvents, undefined);
  const recorded = gapSpans(logged, facts.vouchedToMs);
  const context = { workload: facts, runOnce: Boolean(root.adapter?.runOnce), gaps: recorded, atMs };
  const pods = tree.pods.map((pod) => podLife(pod, context));
  const slots = slotsOf(tree, pods);
  const { whole: holds, withheld, partial } = holdsOf(tree, atMs, eventGaps);

  const ending = endingOf(root, tree.newestMs, derivedEndingOf(tree, pods, slots), atMs);
  if (ending) ending.atMs = Math.max(ending.atMs, root.createdAtMs);
  const lastEvidenceMs = ending ? undefined : lastEvidenceOf(tree, pods, atMs, facts.vouchedToMs);
  const untilMs = Math.min(ending?.atMs ?? lastEvidenceMs ?? Infinity, atMs);
  const unseen = ending ? [] : [...pastDeadline(tree, facts, atMs), ...afterDump(tree, facts, atMs)];
  // A later list may have missed it, which ends it, and does not say that it ran until then.
  const outOfSight = [...unseen, ...beforeRecording(facts)];
  const gaps = outOfSight.length ? gapSpans([...logged, ...outOfSight], facts.vouchedToMs) : recorded;

  const hasEvents = [...tree.owners, ...pods].some((member) => member.facts.eventsFromMs !== undefined);
  const setting = { tree, rosters: rostersOf(tree, pods), holds, gang, untilMs, hasEvents, eventGaps };
  const partialHolds = Map.groupBy(partial, ({ covers }) => covers);
  const claimsOf = (slot: SlotLife) => doubt(slotSpans(setting, slot, partialHolds), gaps);

  // A recorder that was blind to the workload itself has not seen whether it asks to be one.
  const mayBeGang = isInferred(root.facts) && root.adapter !== undefined && facts.vouchedToMs !== undefined;

  function spansOf(isChosen?: (role: string) => boolean, asGang = gang): Span[] {
    const chosen = isChosen ? slots.filter(({ role }) => isChosen(role)) : slots;
    const claims = asGang ? gangClaims(setting, chosen, claimsOf) : chosen.flatMap(claimsOf);
    const podless = doubt([...beforeAnySlot(setting, claims), ...refusalSpans(setting)], gaps);
    const all = [...claims, ...podless, ...(asGang ? [] : besideMissingPods(setting))];
    const spans = strongest(all, asGang ? WORST : BEST);
    return !asGang && mayBeGang && chosen.length > 1 ? unlessGangDiffers(spans, strongest(all, WORST)) : spans;
  }

  const dates = { ending, lastEvidenceMs, untilMs, atMs };
  return { tree, declared, gang, pods, slots, holds: doubt(holds, gaps), withheld, gaps, ...dates, spansOf, claimsOf };
}

import type { Registry } from "../kinds/registry.ts";
import type { WorkloadFacts } from "../model/facts.ts";
import type { Declared } from "../model/ledger.ts";
import { EVENTS_GROUP_KIND } from "../model/record.ts";
import { doubt, gapSpans, rankBy, type Span, span, strongest } from "../model/spans.ts";
import { latest } from "../model/time.ts";
import { declaredBy } from "./declared.ts";
import { type Ending, endingOf } from "./ending.ts";
import { holdsOf } from "./holds.ts";
import { pastDeadline } from "./out-of-sight.ts";
import { type PodLife, podLife } from "./pods/pod-life.ts";
import { podless, refusalSpans, settingOf, slotSpans } from "./slot-spans.ts";
import { type SlotLife, slotsOf } from "./slots.ts";
import { type Tree, treeOf } from "./tree.ts";

/** A workload's facts, read. It uses all evidence, also that from after the instant asked for. */
export interface WorkloadView {
  tree: Tree;
  declared: Declared;
  gang: boolean;
  pods: PodLife[];
  slots: SlotLife[];
  holds: Span[];
  gaps: Span[];
  ending?: Ending;
  /** The workload's end, or the instant asked for if that is earlier. */
  untilMs: number;
  /** The states of one role's slots, or of all, as one timeline: their best, or for a gang their worst. */
  spansOf(role?: string): Span[];
  /** The claims of one slot, which may overlap. */
  claimsOf(slot: SlotLife): Span[];
}

// An unknown pod may have been running, so it hides all but a running one. In a gang it hides all but a blocked one.
const BEST = rankBy("running", "unknown", "starting", "stuck", "blocked", "gated", "backoff", "finishing");
const WORST = rankBy("blocked", "unknown", "gated", "stuck", "backoff", "starting", "running", "finishing");

/** A run-once workload succeeds when the last of its slots has exited 0. */
function runOnceEnding(slots: SlotLife[]): Ending | undefined {
  const asked = slots.filter((slot) => slot.askedBy.length);
  const doneAtMs = asked.map(({ attempts }) => attempts.find((pod) => pod.ending?.succeeded)?.ending?.atMs);
  const atMs = doneAtMs.includes(undefined) ? undefined : latest(doneAtMs);
  return atMs === undefined ? undefined : { atMs, outcome: { result: "succeeded", reason: "AllOrdinalsExited" } };
}

export function viewOf(facts: WorkloadFacts, atMs: number, kinds: Registry): WorkloadView {
  const tree = treeOf(facts, atMs, kinds);
  const { root } = tree;
  const runOnce = Boolean(root.adapter?.runOnce);
  const declared = declaredBy(tree, facts, atMs);
  const gang = Boolean(root.adapter?.gang || declared.gang);
  const pods = tree.pods.map((pod) => podLife(pod, runOnce, facts));
  const slots = slotsOf(tree, pods);
  const holds = holdsOf(tree, atMs);
  const ending = endingOf(root, tree.newestMs, runOnce ? runOnceEnding(slots) : undefined);
  if (ending) ending.atMs = Math.max(ending.atMs, root.createdAtMs);
  const gaps = gapSpans(
    [
      ...facts.gaps.filter(({ groupKind }) => groupKind !== EVENTS_GROUP_KIND),
      ...(ending ? [] : pastDeadline(tree, facts, atMs)),
    ],
    facts.vouchedToMs,
  );
  const untilMs = Math.min(ending?.atMs ?? Infinity, atMs);
  const setting = settingOf(tree, pods, holds, gang, untilMs);
  const claimsOf = (slot: SlotLife) => doubt(slotSpans(setting, slot), gaps);

  function spansOf(role?: string): Span[] {
    const chosen = slots.filter((slot) => role === undefined || slot.role === role);
    const claims = chosen.flatMap(claimsOf);

    // Until its controller asks for pods. Each hold starts that wait anew.
    const askedAtMs = claims.reduce((soonest, claim) => Math.min(soonest, claim.fromMs), Infinity);
    const beginnings = [root.createdAtMs, ...holds.map((hold) => hold.toMs)];
    const waits = beginnings.map((fromMs, index) => {
      const toMs = Math.min(askedAtMs, holds[index]?.fromMs ?? Infinity);
      return podless(setting, root, span(fromMs, toMs, "starting", { weak: true }), toMs < Infinity);
    });

    // Beside the pods that we know, those that are gone may have run.
    const others = tree.owners.flatMap((owner) => {
      const roster = setting.rosters.get(owner);
      const isParallel = (owner.snapshot.podSets?.[0]?.size ?? 0) > 1;
      if (gang || !isParallel || roster?.complete || owner.watched) return [];
      return [span(owner.createdAtMs, roster?.endedAtMs ?? Infinity, "unknown", { reason: "PodGone" })];
    });
    return strongest([...claims, ...doubt([...waits, ...refusalSpans(setting)], gaps), ...others], gang ? WORST : BEST);
  }

  return { tree, declared, gang, pods, slots, holds: doubt(holds, gaps), gaps, ending, untilMs, spansOf, claimsOf };
}

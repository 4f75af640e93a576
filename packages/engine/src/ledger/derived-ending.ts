// The ends of workloads whose controller never says so.
import { latest } from "../model/time.ts";
import type { Ending } from "./ending.ts";
import type { PodLife } from "./pods/pod-life.ts";
import type { SlotLife } from "./slots.ts";
import { evidenceFor, type Tree } from "./tree.ts";

/** A run-once workload succeeds when the last of its slots has exited 0. */
function runOnceEnding(slots: SlotLife[]): Ending | undefined {
  const asked = slots.filter((slot) => slot.askedBy.length);
  const doneAtMs = asked.map(({ attempts }) => attempts.find((pod) => pod.ending?.succeeded)?.ending?.atMs);
  const atMs = doneAtMs.includes(undefined) ? undefined : latest(doneAtMs);
  return atMs === undefined ? undefined : { atMs, outcome: { result: "succeeded", reason: "AllOrdinalsExited" } };
}

function barePodEnding({ ending, facts }: PodLife, tree: Tree): Ending | undefined {
  if (!ending || ending.deleted) return undefined;
  const outcome = { result: ending.succeeded ? "succeeded" : "failed", reason: ending.reason } as const;
  return { atMs: ending.atMs ?? tree.newestMs(), outcome, evidence: evidenceFor(facts, facts.history.at(-1)) };
}

export function derivedEndingOf(tree: Tree, pods: PodLife[], slots: SlotLife[]): Ending | undefined {
  const { adapter } = tree.root;
  if (adapter === tree.kinds.barePod) return barePodEnding(pods[0] as PodLife, tree);
  return adapter?.runOnce ? runOnceEnding(slots) : undefined;
}

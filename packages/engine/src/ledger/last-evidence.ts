import { isInferred } from "../model/facts.ts";
import { EVENT_TTL_MS } from "../model/limits.ts";
import { heldStateOf } from "../model/status.ts";
import { latest } from "../model/time.ts";
import { endingOf } from "./ending.ts";
import type { PodLife } from "./pods/pod-life.ts";
import type { Owner, Tree } from "./tree.ts";

/** A queue that has admitted the workload does nothing more for it. */
const isAtWork = ({ facts, snapshot, adapter }: Owner): boolean =>
  !isInferred(facts) && !facts.gone && !snapshot.outcome && (!adapter?.admits || heldStateOf(snapshot) !== undefined);

/**
 * Where the ledger of a workload stops whose root is not in the input, so that nothing will ever say that it ended.
 * Undefined while some part of it is still at work.
 */
export function lastEvidenceOf(tree: Tree, pods: PodLife[], atMs: number, vouchedToMs = 0): number | undefined {
  const { root, owners } = tree;
  if (!isInferred(root.facts) || owners.some(isAtWork) || pods.some((pod) => !pod.ending)) return undefined;
  const lastMs = latest([
    root.createdAtMs,
    ...owners.map((owner) => endingOf(owner, tree.newestMs)?.atMs ?? owner.facts.eventsToMs),
    ...pods.map(({ ending, facts, createdAtMs }) => ending?.atMs ?? facts.eventsToMs ?? createdAtMs),
  ]) as number;
  // A pod that only Events tell of may be waiting still.
  const isKnownOver = pods.length > 0 && pods.every(({ ending, facts }) => ending?.atMs ?? !isInferred(facts));
  // A recorder would have seen it, and its owner, if they still existed.
  const wouldBeSeen = vouchedToMs > lastMs + 1000;
  return atMs >= lastMs + (isKnownOver || wouldBeSeen ? 0 : EVENT_TTL_MS) ? lastMs : undefined;
}

import type { Registry } from "../kinds/registry.ts";
import type { ObjectFacts, OwnerFacts, WorkloadFacts } from "../model/facts.ts";
import { isInferred, type PodFacts } from "../model/facts.ts";
import { isPod } from "../model/record.ts";
import { viewOf } from "./view.ts";

/** A quick test on the root alone, where that has an outcome of its own. Others need all their facts. */
export function hasEnded(root: ObjectFacts, factsOf: () => WorkloadFacts | undefined, kinds: Registry): boolean {
  const adapter = kinds.adapterOf(root);
  const { history } = root as OwnerFacts;
  const hasDecided = (adapter?.reruns ? history.slice(-1) : history).some(({ snapshot }) => snapshot.outcome);
  if (root.gone || hasDecided) return true;
  const mayBeOver = isPod(root) ? (root as PodFacts).history.some(hasExited) : isInferred(root) || adapter?.runOnce;
  const facts = mayBeOver && factsOf();
  const view = facts && viewOf(facts, Infinity, kinds);
  return Boolean(view && (view.ending ?? view.lastEvidenceMs));
}

const hasExited = ({ snapshot }: PodFacts["history"][number]): boolean =>
  snapshot.phase === "Failed" || Boolean(snapshot.runs?.some((run) => !run.init && run.finishedAtMs !== undefined));

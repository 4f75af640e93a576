import type { Registry } from "../kinds/registry.ts";
import type { ObjectFacts, OwnerFacts, WorkloadFacts } from "../model/facts.ts";
import { viewOf } from "./view.ts";

/** A quick test on the root alone. Only a kind that has no outcome of its own needs all its facts. */
export function hasEnded(root: ObjectFacts, factsOf: () => WorkloadFacts | undefined, kinds: Registry): boolean {
  if (root.gone || (root as OwnerFacts).history.some(({ snapshot }) => snapshot.outcome)) return true;
  const facts = kinds.adapterOf(root)?.runOnce && factsOf();
  return Boolean(facts && viewOf(facts, Infinity, kinds).ending);
}

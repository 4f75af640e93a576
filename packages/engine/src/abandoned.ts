import type { Registry } from "./kinds/registry.ts";
import { hasEnded } from "./ledger/has-ended.ts";
import { isInferred, type ObjectFacts, type WorkloadFacts } from "./model/facts.ts";
import { newestIn } from "./model/time.ts";

const hasFinished = ({ history }: ObjectFacts): boolean =>
  history.some(({ snapshot }) => "phase" in snapshot && /Succeeded|Failed/.test(String(snapshot.phase)));

const isOver = (object: ObjectFacts): boolean => isInferred(object) || object.gone !== undefined || hasFinished(object);

/** Whether no record is going to end this workload: its root was never seen, and the rest is over and silent. */
export function isAbandoned(
  root: ObjectFacts,
  factsOf: () => WorkloadFacts | undefined,
  sinceMs: number,
  kinds: Registry,
): boolean {
  const facts = isInferred(root) && factsOf();
  if (!facts || facts.objects.some((object) => (newestIn(object) ?? 0) >= sinceMs)) return false;
  return facts.objects.every(isOver) || hasEnded(root, () => facts, kinds);
}

import type { Registry } from "./kinds/registry.ts";
import { hasEnded } from "./ledger/has-ended.ts";
import { isUnrecorded } from "./ledger/out-of-sight.ts";
import { isInferred, type ObjectFacts, type WorkloadFacts } from "./model/facts.ts";
import { newestIn } from "./model/time.ts";

interface Since {
  sinceMs: number;
  vouchedFromMs?: number | undefined;
  kinds: Registry;
}

const hasFinished = ({ history }: ObjectFacts): boolean =>
  history.some(({ snapshot }) => "phase" in snapshot && /Succeeded|Failed/.test(String(snapshot.phase)));

const isOver = (object: ObjectFacts): boolean => isInferred(object) || object.gone !== undefined || hasFinished(object);

/**
 * Whether no record is going to end this workload. It is silent, and either no recorder has seen it, or its root was
 * never seen and the rest is over.
 */
export function isAbandoned(root: ObjectFacts, factsOf: () => WorkloadFacts | undefined, since: Since): boolean {
  const { sinceMs, vouchedFromMs, kinds } = since;
  // Spares gathering the facts of all that the recorder has in sight.
  const isInSight = !isInferred(root) && !isUnrecorded({ objects: [root], vouchedFromMs });
  const facts = !isInSight && factsOf();
  if (!facts || facts.objects.some((object) => (newestIn(object) ?? 0) >= sinceMs)) return false;
  if (isUnrecorded(facts)) return true;
  return isInferred(root) && (facts.objects.every(isOver) || hasEnded(root, () => facts, kinds));
}

import { getOrAdd } from "../model/collections.ts";
import { childIn, eventsOf, type ObjectFacts } from "../model/facts.ts";
import type { ReportedPod } from "../model/status.ts";
import { ascending } from "../model/time.ts";

/** What a parent's Events and status say of one child. */
export interface Mention {
  kind: string;
  name: string;
  /** When it was created and deleted, ascending. A name can be used again. */
  create: number[];
  delete: number[];
  report?: ReportedPod & { evidence: string };
}

/** Tells children apart. `podKeyOf` is for a parent that does not spell its pods' names as they do. */
export type ChildKey = (child: { kind: string; name: string }) => string;

export const childKeyBy =
  (podKeyOf?: (name: string) => string): ChildKey =>
  ({ kind, name }) =>
    `${kind}/${kind === "Pod" && podKeyOf ? podKeyOf(name) : name}`;

export function mentionsBy(parent: ObjectFacts | undefined, keyOf: ChildKey): Map<string, Mention> {
  const mentions = new Map<string, Mention>();
  for (const event of parent ? eventsOf(parent) : []) {
    const child = childIn(event);
    if (!child) continue;
    const { signal, timesMs, evidence } = event;
    const known = getOrAdd(
      mentions,
      keyOf(child),
      (): Mention => ({ kind: child.kind, name: child.name, create: [], delete: [], report: undefined }),
    );
    if (signal.did === "create" || signal.did === "delete") {
      known[signal.did] = ascending([...known[signal.did], ...timesMs]);
    } else if (signal.did === "report" && signal.pod.sinceMs >= (known.report?.sinceMs ?? 0)) {
      known.report = { ...signal.pod, evidence };
    }
  }
  return mentions;
}

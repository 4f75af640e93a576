import type { KindAdapter } from "../kinds/adapter.ts";
import type { EventFact } from "../model/facts.ts";
import { evidenceOf, type KubeObject } from "../model/record.ts";

/** What an owner's status says of its pods, in the form in which its Events would say it. */
export function reportsIn(object: KubeObject, adapter: KindAdapter | undefined): EventFact[] | undefined {
  const { kind, metadata } = object;
  return adapter?.reportedPods?.(object as never).map((pod) => ({
    key: `report/${pod.name}/${pod.sinceMs}`,
    signal: { did: "report", child: { kind: "Pod", name: pod.name }, pod },
    // Of two facts with one key, that with the higher count stays.
    count: [pod.node, pod.ran, pod.ranAtMs, pod.ending].filter(Boolean).length + (pod.ending ? 4 : 0),
    timesMs: [pod.sinceMs],
    evidence: evidenceOf(kind, metadata.name, metadata.resourceVersion),
  }));
}

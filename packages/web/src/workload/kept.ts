import { evidenceOf, type WorkloadFacts } from "@jobclock/engine";

/** What the engine kept of one record. */
export function keptOf({ objects, above }: WorkloadFacts, evidence: string) {
  for (const { kind, name, history, events = [] } of above ? [...objects, above] : objects) {
    const event = events.find((known) => known.evidence === evidence);
    if (event) return { atMs: event.timesMs[0], kept: { ...event.signal, message: event.message, count: event.count } };
    const run = history.find(({ firstVersion }) => evidenceOf(kind, name, firstVersion) === evidence);
    if (run) return { atMs: run.firstSeenMs, kept: { ...run.snapshot, message: run.message } };
  }
  return undefined;
}

/** Some messages are the engine's own words, which must not pass for the cluster's. */
export const isQuote = (message: string, evidence: string[], facts: WorkloadFacts): boolean =>
  evidence.some((cited) => JSON.stringify(keptOf(facts, cited) ?? {}).includes(JSON.stringify(message).slice(1, -1)));

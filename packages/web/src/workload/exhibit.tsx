import { evidenceOf, type WorkloadFacts } from "@jobclock/engine";
import { useState } from "preact/hooks";
import { useTime } from "../shell/time.ts";
import { useLink } from "../source/use-answer.ts";

/** What the engine kept of one record. */
function keptOf({ objects, above }: WorkloadFacts, evidence: string) {
  for (const { kind, name, history, events = {} } of above ? [...objects, above] : objects) {
    const event = Object.values(events).find((known) => known.evidence === evidence);
    if (event) return { atMs: event.timesMs[0], kept: { ...event.signal, message: event.message, count: event.count } };
    const run = history.find(({ firstVersion }) => evidenceOf(kind, name, firstVersion) === evidence);
    if (run) return { atMs: run.firstSeenMs, kept: { ...run.snapshot, message: run.message } };
  }
  return undefined;
}

/** One record behind an interval. A service has it in its log, and a file has what was read from it. */
export function Exhibit({ evidence, facts }: { evidence: string; facts: WorkloadFacts }) {
  const { source } = useLink();
  const time = useTime();
  const [logged, setLogged] = useState<string>();
  const { atMs, kept } = keptOf(facts, evidence) ?? {};
  const load = () =>
    source.recordsOf?.(facts, evidence).then(
      ([record]) => record && setLogged(JSON.stringify(record, null, 2)),
      (error: Error) => setLogged(`The record cannot be loaded: ${error.message}`),
    );
  const readable = (field: string, value: unknown) =>
    field.endsWith("Ms") && typeof value === "number" ? time.instant(value) : value;
  const read = kept ? JSON.stringify(kept, readable, 2).replace(/^( *"\w+)Ms":/gm, '$1":') : "Only its name was kept.";
  return (
    <details class="exhibit" onToggle={(event) => event.currentTarget.open && load()}>
      <summary>
        <code>{evidence}</code>
        {atMs !== undefined && <time class="muted">{time.clock(atMs)}</time>}
      </summary>
      <p class="muted">{logged ? "The record in the log" : "What jobclock read from this record"}</p>
      <pre>{logged ?? read}</pre>
    </details>
  );
}

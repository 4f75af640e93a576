import type { WorkloadFacts } from "@jobclock/engine";
import { useState } from "preact/hooks";
import { useTime } from "../shell/time.ts";
import { useLink } from "../source/use-answer.ts";
import { isQuote, keptOf } from "./kept.ts";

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

export function Message({ text, evidence, facts }: { text?: string; evidence: string[]; facts: WorkloadFacts }) {
  if (!text) return null;
  return isQuote(text, evidence, facts) ? <blockquote>{text}</blockquote> : <p>In jobclock's words: {text}</p>;
}

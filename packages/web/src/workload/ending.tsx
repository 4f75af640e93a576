import type { Ledger, WorkloadFacts } from "@jobclock/engine";
import { Card } from "../shell/controls.tsx";
import { Status } from "../shell/states.tsx";
import { useTime } from "../shell/time.ts";
import { Exhibit, Message } from "./exhibit.tsx";

/** The ending in its controller's own words, with the record that has them. */
export function Ending({ ledger, facts }: { ledger: Ledger; facts: WorkloadFacts }) {
  const { outcome, outcomeEvidence, endedAtMs, runs = [] } = ledger;
  const time = useTime();
  if (endedAtMs === undefined) return null;
  return (
    <Card title="How it ended" class="evidence" aside={<time class="muted">{time.instant(endedAtMs)}</time>}>
      {outcome ? (
        <p>
          <Status state="ended" result={outcome.result} /> · {outcome.reason}
        </p>
      ) : (
        <p>Not known. Its pods are over, and nothing in the input gives its own outcome. This is the last evidence.</p>
      )}
      <Message text={outcome?.message} evidence={outcomeEvidence ? [outcomeEvidence] : []} facts={facts} />
      {outcomeEvidence && <Exhibit evidence={outcomeEvidence} facts={facts} />}
      {runs.map((run) => (
        <p key={run.toMs} class="muted">
          An earlier run, {time.period(run)}: {run.outcome.result} ({run.outcome.reason})
        </p>
      ))}
    </Card>
  );
}

import { formatInstant, lanesOf, ledgerOf } from "@jobclock/engine";
import { useMemo } from "preact/hooks";
import { Notice } from "../shell/notices.tsx";
import type { Params, SetParams } from "../shell/route.ts";
import type { Source, Subject } from "../source/source.ts";
import { paramsOf, selectionOf } from "../timeline/selection.ts";
import { Timeline } from "../timeline/timeline.tsx";
import { Evidence } from "./evidence.tsx";
import { Heading } from "./heading.tsx";
import { policyOf } from "./policy.ts";
import { Advice, Verdict } from "./verdict.tsx";
import { WhatIf } from "./what-if.tsx";

interface Props {
  subject: Subject;
  source: Source;
  params: Params;
  setParams: SetParams;
}

/** The engine runs here, on the workload's facts, under the policy and at the instant that the address names. */
export function WorkloadView({ subject, source, params, setParams }: Props) {
  const { facts, atMs } = subject;
  const policy = policyOf(params, subject.policy);
  const whole = useMemo(() => ledgerOf(facts, atMs, policy), [subject, JSON.stringify(policy)]);
  const lanes = useMemo(() => lanesOf(facts, atMs), [subject]);
  const wantedMs = Date.parse(params.at ?? "");
  const cursorMs = whole && wantedMs < whole.drawnToMs ? Math.max(wantedMs, whole.createdAtMs) : undefined;
  const ledger = useMemo(() => (cursorMs === undefined ? whole : ledgerOf(facts, cursorMs, policy)), [whole, cursorMs]);
  if (!whole || !ledger) return <Notice title="Not created yet">The data ends before this workload begins.</Notice>;

  const selection = selectionOf(params, whole, lanes);
  const onCursor = (ms: number | undefined) => setParams({ at: ms === undefined ? ms : formatInstant(ms) });
  return (
    <>
      <Heading ledger={ledger} slots={lanes.length} cursorMs={cursorMs} />
      <Verdict ledger={ledger} whole={whole} />
      <Timeline
        {...{ whole, ledger, lanes, cursorMs, onCursor, selection }}
        onSelect={(chosen) => setParams(paramsOf(chosen))}
      />
      <div class="columns">
        {selection && <Evidence {...{ selection, facts, source }} />}
        <WhatIf {...{ ledger, policy, params, setParams }} />
      </div>
      <Advice ledger={ledger} />
    </>
  );
}

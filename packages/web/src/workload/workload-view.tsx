import { formatInstant, lanesOf, ledgerOf } from "@jobclock/engine";
import { useMemo } from "preact/hooks";
import { Notice } from "../shell/notices.tsx";
import { policyOf } from "../shell/policy.ts";
import type { Routed } from "../shell/route.ts";
import type { Subject } from "../source/source.ts";
import { paramsOf, type Selection, selectionOf } from "../timeline/selection.ts";
import { Timeline } from "../timeline/timeline.tsx";
import { Ending } from "./ending.tsx";
import { Evidence } from "./evidence.tsx";
import { Heading } from "./heading.tsx";
import { Advice, Verdict } from "./verdict.tsx";
import { WhatIf } from "./what-if.tsx";

/** The engine runs here, on the workload's facts, under the policy and at the instant that the address names. */
export function WorkloadView({ subject, params, setParams }: Routed & { subject: Subject }) {
  const { facts, atMs } = subject;
  const policy = policyOf(params, subject.policy);
  const whole = useMemo(() => ledgerOf(facts, atMs, policy), [subject, JSON.stringify(policy)]);
  const lanes = useMemo(() => lanesOf(facts, atMs), [subject]);
  const wantedMs = Date.parse(params.at ?? "");
  const cursorMs = whole && wantedMs < whole.drawnToMs ? Math.max(wantedMs, whole.createdAtMs) : undefined;
  const ledger = useMemo(() => (cursorMs === undefined ? whole : ledgerOf(facts, cursorMs, policy)), [whole, cursorMs]);
  const lanesThen = useMemo(
    () => (cursorMs !== undefined && params.pod ? lanesOf(facts, cursorMs) : lanes),
    [lanes, cursorMs, params.pod],
  );
  if (!whole || !ledger) return <Notice title="Not created yet">The data ends before this workload begins.</Notice>;

  const selection = selectionOf(params, ledger, lanesThen);
  const onCursor = (ms: number | undefined) => setParams({ at: ms === undefined ? ms : formatInstant(ms) });
  // What lies after the cursor can be told of only from the end.
  const onSelect = (chosen: Selection) =>
    setParams({ ...paramsOf(chosen), at: chosen.interval.fromMs < ledger.drawnToMs ? params.at : undefined });
  return (
    <>
      <Heading slots={lanes.length} {...{ ledger, policy, cursorMs }} />
      <Verdict ledger={ledger} whole={whole} />
      <Timeline {...{ whole, ledger, lanes, cursorMs, onCursor, selection, onSelect, params, setParams }} />
      <div class="columns">
        {selection && <Evidence {...{ selection, ledger, facts }} />}
        <WhatIf {...{ ledger, policy, params, setParams }} />
        <Advice ledger={ledger} />
        <Ending {...{ ledger, facts }} />
      </div>
    </>
  );
}

import { aggregateSheets, type Sheet, type Window } from "@jobclock/projections/aggregate";
import { isLostTime, sumOver } from "@jobclock/projections/summary";
import { useMemo } from "preact/hooks";
import { COSTS_SHOWN_MAX } from "../limits.ts";
import { Card, Choice } from "../shell/controls.tsx";
import { counted } from "../shell/numbers.ts";
import type { Params, SetParams } from "../shell/route.ts";
import { formatSpan } from "../shell/time.ts";
import { Bar, partsOf } from "./bar.tsx";

const COST_GROUPINGS = ["reason", "namespace", "queue", "kind"] as const;

interface Props {
  sheets: Sheet[];
  window: Window;
  params: Params;
  setParams: SetParams;
  query: SetParams;
}

export function Costs({ sheets, window, params, setParams, query }: Props) {
  const by = COST_GROUPINGS.find((known) => known === params.by) ?? "reason";
  const costs = useMemo(
    () =>
      aggregateSheets(sheets, window, [by])
        .rows.slice(0, COSTS_SHOWN_MAX)
        .map((row) => ({ ...row, name: row.keys.join(), lostMs: sumOver(row.totalsMs, isLostTime) }))
        .filter(({ lostMs }) => lostMs),
    [sheets, by],
  );
  const choice = (
    <Choice
      label="Group by"
      value={by}
      options={COST_GROUPINGS.map((name) => [name, name])}
      onChange={(chosen) => setParams({ by: chosen })}
    />
  );
  return (
    <Card title="What cost most time" class="costs" aside={choice}>
      {!costs.length && <p class="nothing">No time is known to have been lost.</p>}
      {costs.map(({ name, workloads, totalsMs, lostMs }) => (
        <button key={name} type="button" onClick={() => query({ q: name, sort: "-waited" })}>
          <span class="clipped" title={name}>
            {name}
          </span>
          <Bar parts={partsOf(totalsMs).filter(([state]) => isLostTime(state))} fullMs={costs[0]?.lostMs ?? lostMs} />
          <b>{formatSpan(lostMs)}</b>
          <span class="muted wide-only">{counted(workloads, "workload")}</span>
        </button>
      ))}
    </Card>
  );
}

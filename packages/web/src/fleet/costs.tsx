import { STATES } from "@jobclock/engine";
import { COST_KEYS, type CostKey, type Overview } from "@jobclock/projections/fleet";
import { isLostTime, sumOver } from "@jobclock/projections/summary";
import { Card, Choice } from "../shell/controls.tsx";
import { counted } from "../shell/numbers.ts";
import type { SetParams } from "../shell/route.ts";
import { formatSpan } from "../shell/time.ts";
import { Bar } from "./bar.tsx";

export const LOST_STATES = STATES.filter(isLostTime);

interface Props {
  overview: Overview;
  by: CostKey;
  setParams: SetParams;
  list: SetParams;
}

export function Costs({ overview, by, setParams, list }: Props) {
  const { costs } = overview;
  const fullMs = costs[0] ? sumOver(costs[0].totalsMs, isLostTime) : 0;
  const choice = (
    <Choice
      label="Group by"
      value={by}
      options={COST_KEYS.map((name) => [name, name])}
      onChange={(chosen) => setParams({ by: chosen })}
    />
  );
  return (
    <Card title="What cost most time" class="costs" aside={choice}>
      {!costs.length && <p class="nothing">No time is known to have been lost.</p>}
      {costs.map(({ keys: [name], workloads, totalsMs }) => (
        <button key={name} type="button" onClick={() => list({ where: `${overview.by}=${name}`, sort: "-waited" })}>
          <span>{name}</span>
          <Bar totalsMs={totalsMs} states={LOST_STATES} fullMs={fullMs} />
          <b>{formatSpan(sumOver(totalsMs, isLostTime))}</b>
          <span class="muted">{counted(workloads, "workload")}</span>
        </button>
      ))}
    </Card>
  );
}

import { NONE, type Row } from "@jobclock/projections/aggregate";
import type { Overview } from "@jobclock/projections/fleet";
import { durationOrDash, hoursOrDash, type Price } from "@jobclock/projections/report";
import { isLostTime, sumOver } from "@jobclock/projections/summary";
import { Card, Field } from "../shell/controls.tsx";
import { formatCount } from "../shell/numbers.ts";
import type { Routed, SetParams } from "../shell/route.ts";
import { Bar } from "./bar.tsx";
import { LOST_STATES } from "./costs.tsx";
import { type Column, Grid } from "./grid.tsx";
import { costOf } from "./money.ts";

interface Props extends Routed {
  overview: Overview;
  prices: Price[] | undefined;
  priceFault: string | undefined;
  list: SetParams;
}

const lostMsOf = ({ totalsMs }: Row): number => sumOver(totalsMs, isLostTime);

/** Every workload has time with no cause, such as its running. That row counts and lists nothing. */
const hasCause = ({ keys }: Row): boolean => keys[0] !== NONE;

export function Causes({ overview: { causes, total }, prices, priceFault, list, params, setParams }: Props) {
  if (!causes.length) return null;
  const fullMs = Math.max(...causes.map((row) => lostMsOf(row) + row.lostWorkMs));
  const name = (row: Row) =>
    hasCause(row) ? (
      <button type="button" class="plain" onClick={() => list({ where: `cause=${row.keys[0]}`, sort: "-waited" })}>
        {row.keys[0]}
      </button>
    ) : (
      <span class="muted">no known cause</span>
    );
  const ofTime: Column<Row>[] = [
    { title: "Cause", kind: "name", cell: name },
    { title: "What it cost", kind: "ledger", cell: (row) => <Bar {...row} states={LOST_STATES} fullMs={fullMs} /> },
    { title: "Workloads", cell: (row) => hasCause(row) && formatCount(row.workloads) },
    { title: "Not running", cell: (row) => durationOrDash(lostMsOf(row)) },
    { title: "Work lost, up to", cell: ({ lostWorkMs }) => durationOrDash(lostWorkMs) },
  ];
  const ofGpus: Column<Row>[] = [
    { title: "GPU-h lost", cell: ({ gpuMs }) => hoursOrDash(gpuMs.lost) },
    { title: "GPU-h idle", cell: ({ gpuMs }) => hoursOrDash(gpuMs.idle) },
  ];
  const money: Column<Row> = {
    title: "Money",
    cell: (row) => row.gpuMs.lost + row.gpuMs.idle > 0 && (costOf(row, ["lost", "idle"], prices) ?? "no price"),
  };
  const [device] = total.devices;
  const priceField = device && (
    <Field
      label="Price of an hour"
      value={params.price}
      placeholder={prices?.map((price) => `${price.device}=${price.perHour}`).join() ?? `${device.resource}=2.50`}
      isInvalid={priceFault !== undefined}
      onChange={(price) => setParams({ price })}
    />
  );
  return (
    <Card title="Time and money by cause" class="causes" aside={priceField}>
      {priceFault && <p class="bad">Not applied: {priceFault}.</p>}
      <Grid
        columns={[...ofTime, ...(device ? ofGpus : []), ...(device && prices ? [money] : [])]}
        rows={causes}
        keyOf={({ keys }) => keys.join()}
      />
    </Card>
  );
}

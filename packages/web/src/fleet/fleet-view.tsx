import { COST_KEYS } from "@jobclock/projections/fleet";
import { extentOf, extentParams } from "../shell/extent.ts";
import { ExtentFilters } from "../shell/extent-filters.tsx";
import { Answered } from "../shell/notices.tsx";
import { counted } from "../shell/numbers.ts";
import { describePolicy } from "../shell/policy.ts";
import type { Params, Routed } from "../shell/route.ts";
import { seesAll } from "../shell/sight.ts";
import { useTime } from "../shell/time.ts";
import { useArrival } from "../shell/use-route.ts";
import { useAnswer, useLink } from "../source/use-answer.ts";
import { Causes } from "./causes.tsx";
import { Costs } from "./costs.tsx";
import { choiceOf, NO_CHOICE, pricesOf } from "./query.ts";
import { ReportCard } from "./report-card.tsx";
import { Table } from "./table.tsx";
import { Tiles } from "./tile-row.tsx";
import { tilesOf } from "./tiles.ts";
import { TimeByState } from "./time-by-state.tsx";
import { Deadlines, Stalled } from "./watch-lists.tsx";

function Nothing({ params }: { params: Params }) {
  const link = useLink();
  const isChosen = Object.values(extentParams(params)).some(Boolean);
  const promise = link.outline.live && seesAll(link) && !isChosen;
  return (
    <p class="card nothing">
      {isChosen ? "No workload is known for this choice of time and place." : "No workload is known."}{" "}
      {promise && "A Job or any other batch workload that you may see will appear here as soon as it is created."}
    </p>
  );
}

export function FleetView(routed: Routed) {
  const { params, setParams } = routed;
  const link = useLink();
  const time = useTime();
  const extent = extentOf(params, link.outline);
  const about = extentParams(params);
  const by = COST_KEYS.find((key) => key === params.by) ?? "reason";
  const choice = choiceOf(params, link.outline.live ? "-created" : "-waited");
  const overview = useAnswer((source, signal) => source.overview({ ...extent, by }, signal), [about, by]);
  const standing = useAnswer((source, signal) => source.standing(extent, signal), [about]);
  const listing = useAnswer((source, signal) => source.listing({ ...extent, ...choice }, signal), [about, choice]);
  const report = useAnswer(async (source, signal) => source.report?.(extent, signal), [about]);
  useArrival("Fleet", ![overview, standing, listing, report].some(({ isPending }) => isPending));

  const { prices, fault: priceFault } = pricesOf(params.price, link.outline.report?.prices);
  const whatIf = describePolicy(link.outline.whatIf);
  const isSighted = seesAll(link, extent.cluster);
  const totals = overview.answer;
  const both = {
    answer: totals && standing.answer && { totals, now: standing.answer },
    error: overview.error ?? standing.error,
    isPending: overview.isPending || standing.isPending,
  };
  const list = (changes: Params) => {
    setParams({ ...NO_CHOICE, ...changes });
    document.querySelector(".workloads")?.scrollIntoView();
    document.querySelector<HTMLElement>(".workloads h2")?.focus({ preventScroll: true });
  };
  return (
    <>
      <header class="heading">
        <h1 tabIndex={-1}>Fleet</h1>
        <p class="muted">
          {totals?.covered && `${counted(totals.total.workloads, "workload")} · ${time.period(totals.covered)}`}
        </p>
        <ExtentFilters {...routed} namespaces={totals?.namespaces ?? []} />
      </header>
      {whatIf && <p class="consequence">What-if: {whatIf}. The figures are those of what really happened.</p>}
      <Answered asked={both} what="the totals">
        {({ totals, now }) =>
          totals.covered ? (
            <>
              <Tiles tiles={tilesOf(totals, now, { isSighted, prices })} list={list} />
              {report.answer && <ReportCard report={{ ...report.answer, prices }} {...routed} />}
              <div class="columns">
                {now.stalls + now.deadlinesAhead > 0 && (
                  <>
                    <Stalled standing={now} list={list} />
                    <Deadlines standing={now} list={list} />
                  </>
                )}
                <TimeByState {...totals} covered={totals.covered} />
                <Costs overview={totals} {...{ by, setParams, list }} />
              </div>
              <Causes overview={totals} {...{ prices, priceFault, list }} {...routed} />
              <Table {...{ listing, choice }} {...routed} />
            </>
          ) : (
            <Nothing params={params} />
          )
        }
      </Answered>
    </>
  );
}

import { type Figures, heldMsOf } from "@jobclock/projections/aggregate";
import { isWait, type Summary, sumOver, tallyOf } from "@jobclock/projections/summary";
import { useMemo } from "preact/hooks";
import { counted, formatAmount, formatCount, formatShare } from "../shell/numbers.ts";
import type { SetParams } from "../shell/route.ts";
import { formatSpan } from "../shell/time.ts";
import { SUBSETS } from "./query.ts";

function tilesOf(rows: Summary[], { totalsMs, gpuMs, killsSpentWaiting: unfair }: Figures) {
  const { stalls, longestStallSeconds, deadlinesAtRisk: atRisk, idleGpus: idleNow } = tallyOf(rows);
  const ahead = rows.filter(SUBSETS.deadline.test);
  const allMs = sumOver(totalsMs);
  const heldMs = heldMsOf(gpuMs);
  const idleShare = heldMs ? `${formatShare(gpuMs.idle, heldMs)} of those held` : "no GPUs were held";
  return [
    {
      title: "Stalled now",
      figure: formatCount(stalls),
      note: stalls ? `the longest for ${formatSpan(longestStallSeconds * 1000)}` : "nothing is blocked",
      alarming: stalls > 0,
      params: { show: "stalled" },
    },
    {
      title: "Deadlines at risk",
      figure: formatCount(atRisk),
      note: atRisk ? "half the budget went to waiting" : `${counted(ahead.length, "deadline")} counting`,
      alarming: atRisk > 0,
      params: { show: "deadline" },
    },
    {
      title: "Deadlines spent waiting",
      figure: formatCount(unfair),
      note: unfair ? "ran out, and that was not fair" : "none ran out unfairly",
      params: { show: "unfair" },
    },
    {
      title: "Time spent waiting",
      figure: formatShare(sumOver(totalsMs, isWait), allMs),
      note: `${formatShare(totalsMs.running, allMs)} went to running`,
      params: { sort: "-waited" },
    },
    {
      title: "Idle GPU-hours",
      figure: formatAmount(gpuMs.idle / 3_600_000),
      note: idleNow ? `${idleShare}, ${formatCount(idleNow)} idle now` : idleShare,
      params: { show: "idle", sort: "-idle" },
    },
  ];
}

/** The fleet in five figures. Each leads to the workloads behind it. */
export function Tiles({ rows, total, query }: { rows: Summary[]; total: Figures; query: SetParams }) {
  const tiles = useMemo(() => tilesOf(rows, total), [rows]);
  return (
    <div class="tiles">
      {tiles.map(({ title, figure, note, alarming, params }) => (
        <button key={title} type="button" class={alarming ? "card alarming" : "card"} onClick={() => query(params)}>
          <span>{title}</span> <b>{figure}</b> <span class="muted">{note}</span>
        </button>
      ))}
    </div>
  );
}

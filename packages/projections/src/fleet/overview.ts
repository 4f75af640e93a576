import type { Period } from "@jobclock/engine";
import {
  Aggregation,
  aggregateSheets,
  type Figures,
  type Row,
  type Step,
  seriesOf,
  stepKeyFor,
} from "../aggregate/index.ts";
import { demandOrder, type Sheets } from "../report/index.ts";
import { type Filter, filtered, periodOf, type Window, wordAt } from "../sheet/index.ts";
import { isLostTime, sumOver } from "../summary/index.ts";
import { COSTS_MAX, STEPS_WANTED } from "./limits.ts";
import { eachLifeIn } from "./lives.ts";
import { SUBSET_TESTS } from "./subsets.ts";

export const COST_KEYS = ["reason", "namespace", "queue", "kind", "owner", "node"] as const;

export type CostKey = (typeof COST_KEYS)[number];

export interface OverviewQuery extends Filter, Window {
  by: CostKey;
}

/** The totals of a window. Each is what `report` gives for the same window and filter. */
export interface Overview {
  total: Figures;
  covered?: Period;
  /** Endings that may or may not have been a deadline spent waiting. */
  undecidedEndings: number;
  /** The rows of a report by cause that lost something. */
  causes: Row[];
  by: CostKey;
  /** The rows of a report by `by` that lost most time. */
  costs: Row[];
  steps: Step[];
  /** Those with a workload in the window, whichever of them the query names. */
  namespaces: string[];
}

const lostMsOf = ({ totalsMs }: Row): number => sumOver(totalsMs, isLostTime);

function stepsOf(source: Sheets, query: OverviewQuery, covered: Period): Step[] {
  const key = stepKeyFor(covered, STEPS_WANTED);
  return seriesOf(aggregateSheets(filtered(source.sheets(query), query), query, [key]), key);
}

export function overviewOf(source: Sheets, query: OverviewQuery): Overview {
  demandOrder(query);
  const window = periodOf(query);
  const byCause = new Aggregation(query, ["cause"]);
  const byKey = new Aggregation(query, [query.by]);
  const namespaces = new Set<string>();
  let undecidedEndings = 0;

  for (const visible of filtered(source.sheets(query), { scope: query.scope, cluster: query.cluster })) {
    const names = visible.words("namespace");
    eachLifeIn(visible, window, (workload) => namespaces.add(wordAt(names, workload)));
    for (const sheet of filtered([visible], query)) {
      byCause.add(sheet);
      byKey.add(sheet);
      const isUndecided = SUBSET_TESTS.undecided(sheet, window);
      eachLifeIn(sheet, window, (workload) => {
        if (isUndecided(workload)) undecidedEndings++;
      });
    }
  }

  const { rows, total, covered } = byCause.result();
  const costs = byKey.result().rows.filter(lostMsOf);
  return {
    total,
    covered,
    undecidedEndings,
    causes: rows.filter((row) => lostMsOf(row) || row.lostWorkMs || row.gpuMs.idle || row.gpuMs.lost),
    by: query.by,
    costs: costs.sort((a, b) => lostMsOf(b) - lostMsOf(a)).slice(0, COSTS_MAX),
    steps: covered ? stepsOf(source, query, covered) : [],
    namespaces: [...namespaces].sort(),
  };
}

import { sort } from "d3-array";
import { filterTest } from "../api/index.ts";
import { type Filter, isInWindow, type Window } from "../sheet/index.ts";
import { type Summary, type Tally, tallyOf } from "../summary/index.ts";
import { WATCHED_MAX } from "./limits.ts";
import { hasDeadlineAhead, isStalled } from "./subsets.ts";

export interface Watched
  extends Pick<Summary, "cluster" | "uid" | "namespace" | "name" | "state" | "drawnToMs" | "stall" | "deadline"> {
  /** Why it waits now. */
  cause?: string;
}

/** How the open workloads stand now. */
export interface Standing extends Tally {
  deadlinesAhead: number;
  /** Deadlines that are not known to be at risk, of workloads whose time is in part unknown. */
  deadlinesUndecided: number;
  longestStalled: Watched[];
  soonestDue: Watched[];
}

function firstOf(summaries: Summary[], rank: (summary: Summary) => number | undefined): Watched[] {
  return sort(summaries, rank)
    .slice(0, WATCHED_MAX)
    .map(({ cluster, uid, namespace, name, state, drawnToMs, stall, deadline, spans }) => {
      return {
        cluster,
        uid,
        namespace,
        name,
        state,
        drawnToMs,
        stall,
        deadline,
        cause: spans.at(-1)?.[3] ?? undefined,
      };
    });
}

const isUndecided = ({ deadline, spans }: Summary): boolean =>
  !deadline?.atRisk && spans.some(([state]) => state === "unknown");

export function standingOf(
  summaries: Iterable<Summary>,
  { cluster, namespace, scope, ...window }: Pick<Filter, "cluster" | "namespace" | "scope"> & Window,
): Standing {
  const isChosen = filterTest({ cluster, namespace, scope });
  const open = [...summaries].filter((one) => one.state !== "ended" && isChosen(one) && isInWindow(one, window));
  const due = open.filter(hasDeadlineAhead);
  return {
    ...tallyOf(open),
    deadlinesAhead: due.length,
    deadlinesUndecided: due.filter(isUndecided).length,
    longestStalled: firstOf(open.filter(isStalled), ({ stall }) => stall?.fromMs),
    soonestDue: firstOf(due, ({ deadline }) => deadline?.expiresAtMs),
  };
}

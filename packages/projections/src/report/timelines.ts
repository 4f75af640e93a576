import { type Clock, STATES, type Stall, type State, type withPolicy } from "@jobclock/engine";
import { ABSENT, type Sheet, startsOf, wordAt } from "../sheet/index.ts";

export type Timeline = Parameters<typeof withPolicy>[0];

const NO_CLOCKS: Clock[] = [];

const secondsIn = (ms: number | undefined): number | undefined => (ms === ABSENT ? undefined : (ms as number) / 1000);

/** Gives back what a policy judges of each workload of a sheet. */
export function timelinesIn(sheet: Sheet): (workload: number) => Timeline {
  const createdAt = sheet.numbers("createdAtMs");
  const graces = sheet.numbers("graceMs");
  const limits = sheet.numbers("fairLimitMs");
  const statuses = sheet.words("status");
  const states = statuses.names.map((status) => STATES.find((state) => state === status) ?? "ended");
  const spanStarts = startsOf(sheet, "spans");
  const spanStates = sheet.numbers("spanState");
  const spanLengths = sheet.numbers("spanMs");
  const stallStarts = startsOf(sheet, "stalls");
  const stallFroms = sheet.numbers("stallFromMs");
  const stallTos = sheet.numbers("stallToMs");
  const stallSurfacings = sheet.numbers("stallSurfacedMs");

  return (workload) => {
    const createdAtMs = createdAt[workload] as number;
    const instant = (ms: number | undefined) => (ms === ABSENT ? undefined : createdAtMs + (ms as number));
    const intervals: Timeline["intervals"] = [];
    let toMs = createdAtMs;
    for (let at = spanStarts[workload] as number; at < (spanStarts[workload + 1] as number); at++) {
      const fromMs = toMs;
      toMs += spanLengths[at] as number;
      intervals.push({ state: STATES[spanStates[at] as number] as State, fromMs, toMs });
    }
    const stalls: Stall[] = [];
    for (let at = stallStarts[workload] as number; at < (stallStarts[workload + 1] as number); at++) {
      const fromMs = createdAtMs + (stallFroms[at] as number);
      stalls.push({ fromMs, toMs: instant(stallTos[at]), reason: "", surfacedAtMs: instant(stallSurfacings[at]) });
    }
    return {
      declared: {
        timeoutSeconds: secondsIn(limits[workload]),
        graceSeconds: secondsIn(graces[workload]),
        malformed: [],
      },
      state: states[statuses.codes[workload] as number] ?? "ended",
      reason: undefined,
      stuck: undefined,
      drawnToMs: toMs,
      intervals,
      stalls,
      clocks: NO_CLOCKS,
    };
  };
}

export function killsIn(sheet: Sheet): (workload: number) => { clock: string; atMs: number } | undefined {
  const createdAt = sheet.numbers("createdAtMs");
  const afters = sheet.numbers("killedAfterMs");
  return (workload) => {
    const afterMs = afters[workload] as number;
    if (afterMs === ABSENT) return undefined;
    return { clock: wordAt(sheet.words("killClock"), workload), atMs: (createdAt[workload] as number) + afterMs };
  };
}

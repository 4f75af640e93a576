import type { Interval, Ledger } from "@jobclock/engine";

export interface Mark {
  atMs: number;
  label: string;
  tone: "kill" | "fair" | "plain";
}

function turnOf({ state, reason }: Interval, previous: Interval | undefined): string | undefined {
  if (!previous || previous.state === state) return undefined;
  if (state === "suspended") return "suspended";
  if (state === "unknown") return "gap in the evidence";
  if (previous.state === "suspended") return "resumed";
  if (state === "queued") return reason === "Preempted" ? "preempted" : "back in the queue";
  return previous.state === "queued" ? "admitted" : undefined;
}

/** The moments worth a flag, the most important first: those get the room when labels collide. */
export function marksOf({ outcome, endedAtMs, clocks, drawnToMs, stalls, intervals, runs }: Ledger): Mark[] {
  const marks: Mark[] = [];
  if (outcome && endedAtMs !== undefined) {
    const label = outcome.killedBy ? `killed by ${outcome.killedBy}` : outcome.result;
    marks.push({ atMs: endedAtMs, label, tone: outcome.killedBy || outcome.result === "failed" ? "kill" : "plain" });
  }
  if (!outcome && endedAtMs !== undefined) marks.push({ atMs: endedAtMs, label: "last evidence", tone: "plain" });
  for (const { name, expiresAtMs } of clocks) {
    if (expiresAtMs === undefined || expiresAtMs > drawnToMs || name === outcome?.killedBy) continue;
    // A fair clock that runs out together with a native one has nothing to add.
    if (name === "fair" && clocks.some((other) => other.name !== name && other.expiresAtMs === expiresAtMs)) continue;
    marks.push({
      atMs: expiresAtMs,
      label: `${name === "fair" ? "fair timeout" : name} ran out`,
      tone: name === "fair" ? "fair" : "kill",
    });
  }
  for (const { pause } of clocks) {
    const atMs = pause?.wouldHaveExpiredAtMs;
    if (atMs !== undefined) marks.push({ atMs, label: "killed here but for the pause", tone: "fair" });
  }
  for (const { toMs, outcome: earlier } of runs ?? []) {
    marks.push({ atMs: toMs, label: `an earlier run ${earlier.result}`, tone: "plain" });
  }
  for (const { surfacedAtMs } of stalls) {
    if (surfacedAtMs !== undefined)
      marks.push({ atMs: surfacedAtMs, label: "grace over: stall surfaced", tone: "plain" });
  }
  for (const [index, interval] of intervals.entries()) {
    const label = turnOf(interval, intervals[index - 1]);
    if (label) marks.push({ atMs: interval.fromMs, label, tone: "plain" });
  }
  return marks;
}

export interface Flag extends Mark {
  xPx: number;
  row: number;
  /** The label hangs to the left of its line. */
  flipped: boolean;
}

const CHARACTER_PX = 6.6;
const PADDING_PX = 16;
const ROWS = [0, 1];

/** Gives each mark a place where its label covers no other. Those that find none wait for a closer zoom. */
export function placeFlags(marks: Mark[], xOf: (ms: number) => number, widthPx: number): Flag[] {
  const placed: (Flag & { leftPx: number; rightPx: number })[] = [];
  for (const mark of marks) {
    const xPx = xOf(mark.atMs);
    if (xPx < -1 || xPx > widthPx + 1) continue;
    const labelPx = mark.label.length * CHARACTER_PX + PADDING_PX;
    const place = ROWS.flatMap((row) => [
      { row, flipped: false, leftPx: xPx, rightPx: xPx + labelPx },
      { row, flipped: true, leftPx: xPx - labelPx, rightPx: xPx },
    ]).find(
      ({ row, leftPx, rightPx }) =>
        leftPx >= -1 &&
        rightPx <= widthPx + 1 &&
        !placed.some((other) => other.row === row && other.leftPx < rightPx && leftPx < other.rightPx),
    );
    if (place) placed.push({ ...mark, ...place, xPx });
  }
  return placed;
}

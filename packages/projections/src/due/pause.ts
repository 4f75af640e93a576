import {
  type Clock,
  isNative,
  isWaiting,
  joinPeriods,
  type Ledger,
  msIn,
  overlapMs,
  type PauseNote,
  type Period,
  pauseObstacleOf,
  pauseTopicOf,
  sumOf,
} from "@jobclock/engine";
import {
  LEAD_SECONDS_MAX,
  LEAD_SECONDS_MIN,
  MARGIN_SECONDS_MIN,
  MARGIN_SHARE_OF_LEAD,
  OWED_SHARE_MAX,
  ROOM_SECONDS_MIN,
  TOLERANCE_SECONDS,
  UNFORESEEN_LOOK_MS,
} from "./limits.ts";

/** One write to one native deadline. */
export interface DeadlineMove {
  /**
   * `extend` runs ahead of a wait that lasts. `top-up` and `take-back` settle a wait that is over. `nudge` changes only
   * the annotation, to wake a controller that has set no timer for the raised deadline.
   */
  step: "extend" | "top-up" | "take-back" | "nudge";
  clock: Clock;
  /** The value that the object has to have for this write to be right. */
  fromLimitSeconds: number;
  note: PauseNote;
}

/** Where a counting deadline stands. Every number is seconds on the controller's clock, from its latest start. */
interface Standing {
  clock: Clock;
  mayRaise: boolean;
  limit: number;
  /** The value on the object. */
  present: number;
  elapsed: number;
  waited: number;
  /** The limit plus the known waiting, within `--max-pause`. */
  earned: number;
  /** As `earned`, had all unknown time been waiting. Nothing is given for it, and nothing taken away. */
  possiblyEarned: number;
  ceiling: number;
  lead: number;
  /** How far ahead of now a raise would put the deadline. */
  room: number;
  margin: number;
}

/** When any of the workload's clocks stood still: ascending and disjoint, so that the same time counts once. */
export const givenBackOf = ({ clocks }: Ledger): Period[] =>
  joinPeriods(clocks.flatMap(({ pause }) => pause?.givenBack ?? []));

function standingOf(clock: Clock, ledger: Ledger, maxPauseSeconds: number, givenBack: Period[]): Standing[] {
  const { limitSeconds: limit, expiresAtMs, pause } = clock;
  const startMs = clock.counted.findLast(({ resets }) => resets)?.fromMs;
  if (!isNative(clock) || limit === undefined || expiresAtMs === undefined || startMs === undefined) return [];
  const { intervals, drawnToMs } = ledger;
  // A limit that someone set later has the earlier waiting in it already.
  const period = { fromMs: Math.max(startMs, pause?.editedAtMs ?? 0), toMs: drawnToMs };
  const waited = Math.ceil(msIn(intervals, period, isWaiting) / 1000);
  const unknown = Math.ceil(msIn(intervals, period, (state) => state === "unknown") / 1000);
  const givenBefore = sumOf(givenBack, (part) => overlapMs(part, { fromMs: 0, toMs: period.fromMs })) / 1000;
  const ceiling = limit + Math.max(0, Math.floor(maxPauseSeconds - givenBefore));
  const lead = Math.min(Math.max(waited, Math.round(limit / 10), LEAD_SECONDS_MIN), LEAD_SECONDS_MAX);
  const elapsed = (drawnToMs - startMs) / 1000;
  const earned = Math.min(limit + waited, ceiling);
  const room = earned + lead - elapsed;
  const standing = {
    clock,
    mayRaise: pauseObstacleOf(ledger, clock) === undefined,
    limit,
    present: pause?.presentLimitSeconds ?? limit,
    elapsed,
    waited,
    earned,
    possiblyEarned: Math.min(limit + waited + unknown, ceiling),
    ceiling,
    lead,
    room,
    // Where unknown time has used up part of the lead, the full margin would make a raise due at every look.
    margin: Math.min(Math.max(MARGIN_SECONDS_MIN, lead * MARGIN_SHARE_OF_LEAD), room / 2),
  };
  return [standing];
}

function standingsOf(ledger: Ledger, maxPauseSeconds: number): Standing[] {
  if (ledger.state === "ended") return [];
  const givenBack = givenBackOf(ledger);
  return ledger.clocks.flatMap((clock) => standingOf(clock, ledger, maxPauseSeconds, givenBack));
}

const waits = ({ state }: Ledger): boolean => state !== "ended" && isWaiting(state);

/** A blocked pod's replacement is `starting` for a moment, within the same stall. */
const mayStillWait = (ledger: Ledger): boolean =>
  waits(ledger) || ledger.state === "unknown" || ledger.stalls.some(({ toMs }) => toMs === undefined);

const secondsToMargin = ({ present, elapsed, margin }: Standing): number => present - elapsed - margin;

const secondsToDebt = ({ present, earned, limit }: Standing): number =>
  present - earned + Math.max(TOLERANCE_SECONDS, limit * OWED_SHARE_MAX);

/** One that has used up its own time, on a lead that was never taken back, earns nothing by waiting now. */
const hasTimeOfItsOwn = ({ possiblyEarned, elapsed }: Standing): boolean => possiblyEarned > elapsed;

function extension(standing: Standing): number | undefined {
  const { mayRaise, present, earned, lead, room, ceiling } = standing;
  const isDue = secondsToMargin(standing) <= 0 || secondsToDebt(standing) <= 0;
  const isWorthIt = hasTimeOfItsOwn(standing) && room >= ROOM_SECONDS_MIN;
  const target = Math.min(earned + lead, ceiling);
  return mayRaise && isDue && isWorthIt && target > present ? target : undefined;
}

function topUp(standing: Standing, ledger: Ledger): number | undefined {
  const { mayRaise, present, earned, elapsed } = standing;
  const canWait = mayStillWait(ledger) && secondsToMargin(standing) > 0;
  return mayRaise && !canWait && earned > Math.max(present + TOLERANCE_SECONDS, elapsed) ? earned : undefined;
}

function takeBack(standing: Standing, ledger: Ledger, gaps: Period[]): number | undefined {
  const { clock, mayRaise, present, possiblyEarned, elapsed } = standing;
  const { writtenAtMs = Infinity, writtenLimitSeconds } = clock.pause ?? {};
  // In a gap anything can have happened, to the workload and to its deadline.
  if (present !== writtenLimitSeconds || gaps.some(({ toMs }) => toMs > writtenAtMs)) return undefined;
  if (mayRaise ? mayStillWait(ledger) : ledger.state === "unknown") return undefined;
  const isSafe = possiblyEarned > elapsed + TOLERANCE_SECONDS;
  return isSafe && possiblyEarned < present - TOLERANCE_SECONDS ? possiblyEarned : undefined;
}

/** When to wake the controller of a raised deadline that has passed, unless that has been done. */
function nudgeAtMs({ clock: { pause, expiresAtMs = 0 }, present, limit }: Standing): number {
  const isOwed = pause !== undefined && present > limit && pause.writtenAtMs < expiresAtMs;
  return isOwed ? expiresAtMs + TOLERANCE_SECONDS * 1000 : Infinity;
}

function moveOf(standing: Standing, ledger: Ledger, gaps: Period[]): DeadlineMove[] {
  const { clock, limit, present, waited } = standing;
  const isHeld = ledger.state === "suspended" || ledger.state === "queued";
  const targets: [DeadlineMove["step"], number | undefined][] = [
    waits(ledger) ? ["extend", extension(standing)] : ["top-up", topUp(standing, ledger)],
    ["take-back", takeBack(standing, ledger, gaps)],
    ["nudge", !isHeld && nudgeAtMs(standing) <= ledger.drawnToMs ? present : undefined],
  ];
  const [step, writtenLimitSeconds] = targets.find(([, target]) => target !== undefined) ?? [];
  if (!step || writtenLimitSeconds === undefined) return [];
  const { originalLimitSeconds = limit, editedLimitSeconds, editedAtMs, undone } = clock.pause ?? {};
  const limits = { originalLimitSeconds, writtenLimitSeconds, waitedSeconds: waited };
  const edits = { editedLimitSeconds, editedAtMs, undone };
  const field = clock.part?.clock ?? clock.name;
  const topic = pauseTopicOf(field, clock.part?.uid);
  const note: PauseNote = { did: "pause", topic, clock: field, ...limits, ...edits };
  return [{ step, clock, fromLimitSeconds: present, note }];
}

/** The writes that keep each native deadline at its limit plus the time waited. `gaps` are those of the workload's watches. */
export const deadlineMovesDue = (ledger: Ledger, maxPauseSeconds: number, gaps: Period[]): DeadlineMove[] =>
  standingsOf(ledger, maxPauseSeconds).flatMap((standing) => moveOf(standing, ledger, gaps));

/** The first instant after the ledger's at which a move can fall due if no record comes. */
export function nextMoveMs(ledger: Ledger, maxPauseSeconds: number): number {
  const nowMs = ledger.drawnToMs;
  const instants = standingsOf(ledger, maxPauseSeconds).flatMap((standing) => {
    if (!standing.mayRaise) return nudgeAtMs(standing);
    // The margin grows with the wait. And a long silence turns a start into a wait, with no record to say so.
    const toMargin = secondsToMargin(standing) / (1 + MARGIN_SHARE_OF_LEAD);
    const toUnforeseen = Math.min(UNFORESEEN_LOOK_MS / 1000, (standing.present - standing.elapsed) / 2);
    const seconds = waits(ledger)
      ? [toMargin, secondsToDebt(standing)]
      : ledger.state === "running"
        ? []
        : [toUnforeseen];
    return [nudgeAtMs(standing), ...seconds.filter((left) => left > 0).map((left) => nowMs + Math.ceil(left) * 1000)];
  });
  return Math.min(...instants.filter((atMs) => atMs > nowMs));
}

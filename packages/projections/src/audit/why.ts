// The sentences that end the investigation: what it waited for, and what work it lost.
import {
  type Cause,
  type Clock,
  chargedMsIn,
  formatMs,
  isWaiting,
  type Ledger,
  type LossCode,
  type LostWork,
  lengthOf,
  SKEW_MS_MAX,
  sumOf,
} from "@jobclock/engine";

/** A cause or a loss that took less of the wall time than this is not worth a sentence. */
const SHARE_MIN = 0.05;

export const wallMsOf = ({ createdAtMs, drawnToMs }: Ledger): number => drawnToMs - createdAtMs;

export const matters = (ledger: Ledger, ms: number): boolean => ms > SKEW_MS_MAX && ms >= wallMsOf(ledger) * SHARE_MIN;

/** The cause of the wait that it is in now. */
export const presentCauseOf = ({ causes }: Ledger): Cause | undefined =>
  causes.find(({ nowMs }) => nowMs !== undefined);

/** The cause to name if there is room for one: the present one, or else the longest. */
export function mainCauseOf(ledger: Ledger): Cause | undefined {
  const [longest] = ledger.causes;
  return presentCauseOf(ledger) ?? (longest && matters(ledger, longest.ms) ? longest : undefined);
}

/** The cause of most of the waiting that a clock charged, if only the workload could have ended that. */
export function ownCauseOn(clock: Clock, { intervals, causes }: Ledger): Cause | undefined {
  const own = causes.filter(({ side }) => side === "workload");
  const waitedMs = (isMeant: (code?: string) => boolean) =>
    chargedMsIn(clock, intervals, ({ state, cause }) => isWaiting(state) && isMeant(cause));
  const isMostly =
    own.length > 0 && waitedMs((cause) => own.some(({ code }) => code === cause)) > waitedMs(() => true) / 2;
  return isMostly ? own.find(({ code }) => waitedMs((cause) => cause === code) > 0) : undefined;
}

/** All the work that was lost in one way. */
export interface LossTotal {
  code: LossCode;
  ms: number;
  gpuSeconds: number;
  /** How often work was lost so. The ranks of a gang that lose it together count once. */
  times: number;
  /** The largest of them. */
  telling: LostWork;
}

/** Largest first. */
export function lossTotalsOf({ lostWork, accelerators }: Ledger): LossTotal[] {
  const totals = [...Map.groupBy(lostWork, ({ code }) => code)].map(([code, losses]) => ({
    code,
    ms: sumOf(losses, ({ ms }) => ms),
    gpuSeconds: sumOf(accelerators, (use) => (use.lostTo === code ? (use.amount * lengthOf(use)) / 1000 : 0)),
    times: Math.max(1, losses.filter(({ ms }) => ms > SKEW_MS_MAX).length),
    telling: losses.reduce((a, b) => (b.ms > a.ms ? b : a)),
  }));
  return totals.sort((a, b) => b.ms - a.ms);
}

function gpuTime(seconds: number): string {
  if (seconds < 360) return `${Math.round(seconds)} GPU-seconds`;
  const hours = Number((seconds / 3600).toFixed(1));
  return `${hours} GPU-hour${hours === 1 ? "" : "s"}`;
}

/** jobclock cannot see checkpoints, so this is worded as an upper bound. */
export function lossSentence({ ms, gpuSeconds, times, telling }: LossTotal, saysWhen = true): string {
  if (ms < 1000) return `An attempt ended as soon as it had started: ${telling.when}.`;
  const lost = `Up to ${formatMs(ms)} of work${gpuSeconds ? ` (${gpuTime(gpuSeconds)})` : ""} was lost`;
  if (!saysWhen) return `${lost}.`;
  return times > 1
    ? `${lost} in ${times} attempts, the longest when ${telling.when}.`
    : `${lost} when ${telling.when}.`;
}

/** A cause's sentences, to follow "because". */
export const asClause = ({ message }: Cause): string =>
  message.replace(/^(The|No|Nobody|Each|Nodes?|Its?|An?|Another|Pod) /, (word) => word.toLowerCase());

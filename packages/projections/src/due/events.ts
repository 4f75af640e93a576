import { adapterOf, graceMsOf, hideOtherNamespaces, isNative, type Ledger, type Policy } from "@jobclock/engine";
import { verdictOf } from "../audit/verdict.ts";
import { killOf, wasStoppedByUs } from "../summary/index.ts";
import { deadlineNotices, riskInstants } from "./deadlines.ts";
import { budgetNotices, enforcementInstants, isStopped, stopNotices } from "./enforcement.ts";
import { NEWS_AGE_MS_MAX, SETTLE_MS, UNFORESEEN_LOOK_MS } from "./limits.ts";
import { lossNotices } from "./losses.ts";
import { type DueEvent, dueAtMs, eventOf, type Notes, type Notice } from "./notice.ts";
import { pauseNotices } from "./pause-notices.ts";
import type { Regime } from "./regime.ts";
import { stallNotices, stuckNotices } from "./stalls.ts";

const EPISODE_CHARS_MAX = 200;

const RUN_ONCE_DONE = "Every ordinal has exited 0 once. Its pods will run again until you delete it or scale it to 0";

function endNotices(ledger: Ledger): Notice[] {
  const { outcome, clocks, endedAtMs } = ledger;
  const kill = killOf(ledger);
  const verdict = (type: Notice["type"], atMs: number): Notice[] => [
    { topic: "verdict", type, reason: "DeadlineVerdict", episode: String(atMs), atMs, message: verdictOf(ledger) },
  ];
  if (kill) return wasStoppedByUs(ledger) && !isStopped(ledger) ? [] : verdict("Warning", kill.atMs);
  if (endedAtMs === undefined) return [];
  if (clocks.some(({ pause }) => pause?.wouldHaveExpiredAtMs !== undefined)) return verdict("Normal", endedAtMs);
  if (!adapterOf(ledger)?.runOnce || outcome?.result !== "succeeded") return [];
  const said = { topic: "verdict", reason: "RunOnceCompleted", episode: "once", atMs: endedAtMs };
  return [{ ...said, type: "Normal", message: RUN_ONCE_DONE }];
}

function annotationNotices({ state, declared: { malformed } }: Ledger): Notice[] {
  if (state === "ended" || !malformed.length) return [];
  const words = malformed.join(" ");
  const message = `${words} No limit is enforced until that is put right.`;
  const episode = words.slice(0, EPISODE_CHARS_MAX);
  return [{ topic: "annotation", type: "Warning", reason: "InvalidAnnotation", episode, message }];
}

/** Whoever can read the namespace's Events, or the channel that a team's notices go to, reads these. */
export const asOwnerSeesIt = (ledger: Ledger): Ledger =>
  hideOtherNamespaces(ledger, (namespace) => namespace === ledger.namespace);

function noticesOf(whole: Ledger, notes: Notes, nowMs: number, regime: Regime): Notice[] {
  const isGone = whole.outcome?.result === "deleted" || whole.missing.includes("workload");
  if (isGone || nowMs - whole.drawnToMs > NEWS_AGE_MS_MAX) return [];
  const ledger = asOwnerSeesIt(whole);
  const isNews = ({ atMs = nowMs }: Notice) => nowMs - atMs <= NEWS_AGE_MS_MAX;
  return [
    ...annotationNotices(ledger),
    ...stallNotices(ledger, notes, nowMs),
    ...stuckNotices(ledger, notes, nowMs),
    ...lossNotices(ledger).filter(isNews),
    ...pauseNotices(ledger, notes, nowMs, regime).filter(isNews),
    ...deadlineNotices(ledger, nowMs, regime),
    ...budgetNotices(ledger, notes, nowMs, regime),
    ...stopNotices(ledger, nowMs),
    ...endNotices(ledger).filter(isNews),
  ];
}

/** The Events to publish at `nowMs`, in order. Once their notes are among `notes`, none of them is due again. */
export const eventsDue = (ledger: Ledger, notes: Notes, nowMs: number, regime: Regime): DueEvent[] =>
  noticesOf(ledger, notes, nowMs, regime)
    .filter((notice) => dueAtMs(notice, notes) <= nowMs)
    .map((notice) => eventOf(notice, notes, nowMs));

/** A silence of its controller or of the scheduler can change these with no record, and so can a resume's fate. */
function isUnforeseeable({ state, clocks }: Ledger): boolean {
  if (state !== "suspended" && state !== "queued") return state === "unknown" || state === "starting";
  return clocks.some((clock) => isNative(clock) && clock.expiresAtMs);
}

/** The first instant after `nowMs` at which something can fall due if no record comes. Infinity if there is none. */
export function nextLookMs(ledger: Ledger, notes: Notes, nowMs: number, regime: Regime, policy: Policy): number {
  const { state, stalls, stuck, clocks } = ledger;
  const soonest = (instants: number[]) => Math.min(...instants.filter((atMs) => atMs > nowMs));
  if (state === "ended") return soonest(enforcementInstants(ledger, nowMs, regime));
  const stall = stalls.at(-1);
  return soonest([
    ...noticesOf(ledger, notes, nowMs, regime).map((notice) => dueAtMs(notice, notes)),
    ...riskInstants(ledger, nowMs),
    ...enforcementInstants(ledger, nowMs, regime),
    ...clocks.map(({ expiresAtMs = Infinity }) => expiresAtMs),
    stall ? (stall.toMs === undefined ? stall.fromMs + graceMsOf(ledger, policy) : stall.toMs + SETTLE_MS) : Infinity,
    stuck?.surfacesAtMs ?? Infinity,
    isUnforeseeable(ledger) ? nowMs + UNFORESEEN_LOOK_MS : Infinity,
  ]);
}

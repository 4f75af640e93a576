import { graceMsOf, groupKindOf, hideOtherNamespaces, isNative, type Ledger, type Policy } from "@jobclock/engine";
import { verdictOf } from "../audit/verdict.ts";
import { killOf } from "../summary/index.ts";
import { deadlineNotices, halfSpentAtMs } from "./deadlines.ts";
import { budgetsOf, sparedNotices, stoppedNotices } from "./enforcement.ts";
import { NEWS_AGE_MS_MAX, SETTLE_MS, UNFORESEEN_LOOK_MS } from "./limits.ts";
import { type DueEvent, dueAtMs, eventOf, type Notes, type Notice } from "./notice.ts";
import { stallNotices } from "./stalls.ts";

/** What is done about a limit that runs out in this workload's namespace. */
export type Mode = "off" | "dry-run" | "enforce";

function endNotices(ledger: Ledger): Notice[] {
  const [kill, { outcome, endedAtMs: atMs }] = [killOf(ledger), ledger];
  if (kill) {
    const said = { topic: "verdict", reason: "DeadlineVerdict", episode: String(kill.atMs), atMs: kill.atMs };
    return [{ ...said, type: "Warning", message: verdictOf(ledger) }];
  }
  if (groupKindOf(ledger) !== "apps/StatefulSet" || outcome?.result !== "succeeded") return [];
  const message = "Every ordinal has exited 0 once. Its pods will run again until you delete it or scale it to 0";
  return [{ topic: "verdict", type: "Normal", reason: "RunOnceCompleted", episode: "once", message, atMs }];
}

function annotationNotices({ state, declared: { malformed } }: Ledger): Notice[] {
  if (state === "ended" || !malformed.length) return [];
  const words = malformed.join(" ");
  const message = `${words} No limit is enforced until that is put right.`;
  return [{ topic: "annotation", type: "Warning", reason: "InvalidAnnotation", episode: words.slice(0, 200), message }];
}

function noticesOf(whole: Ledger, notes: Notes, nowMs: number, mode: Mode): Notice[] {
  const isGone = whole.outcome?.result === "deleted" || whole.missing.includes("workload");
  if (isGone || nowMs - whole.drawnToMs > NEWS_AGE_MS_MAX) return [];
  // Whoever can read the namespace's Events reads these.
  const ledger = hideOtherNamespaces(whole, (namespace) => namespace === whole.namespace);
  return [
    ...annotationNotices(ledger),
    ...stallNotices(ledger, notes, nowMs),
    ...deadlineNotices(ledger, nowMs),
    ...(mode === "off" ? [] : sparedNotices(ledger, mode === "dry-run")),
    ...stoppedNotices(ledger, notes, nowMs),
    ...endNotices(ledger).filter(({ atMs = nowMs }) => nowMs - atMs <= NEWS_AGE_MS_MAX),
  ];
}

/** The Events to publish at `nowMs`, in order. Once their notes are among `notes`, none of them is due again. */
export const eventsDue = (ledger: Ledger, notes: Notes, nowMs: number, mode: Mode): DueEvent[] =>
  noticesOf(ledger, notes, nowMs, mode)
    .filter((notice) => dueAtMs(notice, notes) <= nowMs)
    .map((notice) => eventOf(notice, notes, nowMs));

/** The first instant after `nowMs` at which something can fall due if no record comes. Infinity if there is none. */
export function nextLookMs(ledger: Ledger, notes: Notes, nowMs: number, mode: Mode, policy: Policy): number {
  const { state, stalls, clocks } = ledger;
  if (state === "ended") return Infinity;
  const stall = stalls.at(-1);
  const graceMs = graceMsOf(ledger, policy);
  const mayBeDoomed =
    (state === "suspended" || state === "queued") && clocks.some((clock) => isNative(clock) && clock.expiresAtMs);
  const instants = [
    ...noticesOf(ledger, notes, nowMs, mode).map((notice) => dueAtMs(notice, notes)),
    ...halfSpentAtMs(ledger, nowMs),
    ...budgetsOf(ledger).map(({ leftMs }) => nowMs + leftMs),
    ...clocks.map(({ expiresAtMs = Infinity }) => expiresAtMs),
    stall ? (stall.toMs === undefined ? stall.fromMs + graceMs : stall.toMs + SETTLE_MS) : Infinity,
    mayBeDoomed || state === "unknown" ? nowMs + UNFORESEEN_LOOK_MS : Infinity,
  ];
  return Math.min(...instants.filter((atMs) => atMs > nowMs));
}

import {
  type Cause,
  type Clock,
  chargedMsIn,
  formatDuration,
  formatInstant,
  formatMs,
  type Interval,
  isNative,
  isWaiting,
  type Ledger,
  type LostWork,
  lengthOf,
  SKEW_MS_MAX,
  type Slot,
  STATES,
  sumOf,
} from "@jobclock/engine";
import { gpuSecondsOf } from "../audit/to-json.ts";
import { verdictOf } from "../audit/verdict.ts";
import { lossTotalsOf, mainCauseOf } from "../audit/why.ts";
import { type Column, durationOrDash } from "../tables/index.ts";

/** The time of day alone while it is still the day of the workload's creation. */
function timeIn({ createdAtMs }: Ledger, ms: number): string {
  const [day, time] = [formatInstant(ms).slice(0, 10), formatInstant(ms).slice(11, 19)];
  return formatInstant(createdAtMs).startsWith(day) ? time : `${day} ${time}`;
}

const reasonOf = ({ reason, heldUpBy, heldUpByOthers }: Interval): string =>
  [reason, heldUpBy && `held up by ${heldUpBy}${heldUpByOthers ? ` and ${heldUpByOthers} more` : ""}`]
    .filter(Boolean)
    .join(", ");

/** The cluster's words, and from when they stood if they were not its first. */
export const quoteOf = (ledger: Ledger, { message = "", messageFromMs }: Interval): string =>
  messageFromMs === undefined ? message : `from ${timeIn(ledger, messageFromMs)}: ${message}`;

export const CAUSE_COLUMNS: Column<Cause>[] = [
  { title: "for", align: "right", cell: ({ ms }) => formatMs(ms) },
  { title: "cause", cell: ({ code }) => code },
  { title: "side", cell: ({ side }) => side },
];

export const lossColumns = (ledger: Ledger): Column<LostWork>[] => [
  { title: "at", cell: ({ atMs }) => timeIn(ledger, atMs) },
  { title: "up to", align: "right", cell: ({ ms }) => formatMs(ms) },
  { title: "lost to", cell: ({ code }) => code },
  { title: "pod", cell: ({ pod }) => pod },
];

/** The ranks that lost the same time as another say nothing new. */
export const tellingLossesOf = ({ lostWork }: Ledger): LostWork[] =>
  lostWork.filter(({ ms, message }, index) => ms > SKEW_MS_MAX || message !== lostWork[index - 1]?.message);

const lostMsOf = ({ lostWork }: Ledger): number => sumOf(lostWork, ({ ms }) => ms);

export const intervalColumns = (ledger: Ledger): Column<Interval>[] => [
  { title: "from", cell: ({ fromMs }) => timeIn(ledger, fromMs) },
  { title: "for", align: "right", cell: (interval) => formatMs(lengthOf(interval)) },
  { title: "state", cell: ({ state }) => state },
  ...(ledger.causes.length ? [{ title: "cause", cell: ({ cause }: Interval) => cause }] : []),
  { title: "reason", cell: reasonOf },
];

function expiryOf(ledger: Ledger, { expiresAtMs, limitSeconds, chargedSeconds }: Clock): string {
  if (limitSeconds === undefined) return "";
  if (expiresAtMs !== undefined) {
    return `${expiresAtMs <= ledger.drawnToMs ? "ran" : "runs"} out at ${timeIn(ledger, expiresAtMs)}`;
  }
  return `${ledger.outcome ? "" : "paused, "}${formatDuration(Math.max(0, limitSeconds - chargedSeconds))} left`;
}

export const clockColumns = (ledger: Ledger): Column<Clock>[] => [
  { title: "clock", cell: ({ name }) => name },
  { title: "limit", align: "right", cell: ({ limitSeconds = 0 }) => durationOrDash(limitSeconds * 1000) },
  { title: "charged", align: "right", cell: ({ chargedSeconds }) => formatDuration(chargedSeconds) },
  {
    title: "for waiting",
    align: "right",
    cell: (clock) =>
      durationOrDash(clock.chargedSeconds && chargedMsIn(clock, ledger.intervals, ({ state }) => isWaiting(state))),
  },
  { title: "", cell: (clock) => expiryOf(ledger, clock) },
];

export const SLOT_COLUMNS: Column<Slot>[] = [
  { title: "slot", cell: ({ role, index }) => `${role}/${index}` },
  { title: "pod", cell: ({ pod }) => pod },
  { title: "node", cell: ({ node }) => node ?? "-" },
  { title: "attempts", align: "right", cell: ({ attempts }) => attempts },
];

const waitedMsOf = ({ totalsMs }: Ledger): number => sumOf(STATES.filter(isWaiting), (state) => totalsMs[state]);

const statusOf = ({ outcome, state }: Ledger): string => (outcome?.killedBy ? "killed" : (outcome?.result ?? state));

function whyOf(ledger: Ledger): string {
  const [loss] = lossTotalsOf(ledger);
  return [...new Set([mainCauseOf(ledger)?.code, loss?.code])].filter(Boolean).join(", ") || "-";
}

export const fleetColumns = (ledgers: Ledger[]): Column<Ledger>[] => [
  ...(ledgers.some(({ cluster }) => cluster !== ledgers[0]?.cluster)
    ? [{ title: "cluster", cell: ({ cluster }: Ledger) => cluster }]
    : []),
  { title: "workload", cell: ({ namespace, name }) => `${namespace}/${name}` },
  { title: "kind", cell: ({ kind }) => kind },
  { title: "status", cell: statusOf },
  { title: "wall", align: "right", cell: ({ createdAtMs, drawnToMs }) => formatMs(drawnToMs - createdAtMs) },
  { title: "ran", align: "right", cell: ({ totalsMs }) => durationOrDash(totalsMs.running) },
  { title: "waited", align: "right", cell: (ledger) => durationOrDash(waitedMsOf(ledger)) },
  ...(ledgers.some(({ totalsMs }) => totalsMs.unknown)
    ? [{ title: "unknown", align: "right" as const, cell: ({ totalsMs }: Ledger) => durationOrDash(totalsMs.unknown) }]
    : []),
  ...(ledgers.some(lostMsOf)
    ? [{ title: "lost", align: "right" as const, cell: (ledger: Ledger) => durationOrDash(lostMsOf(ledger)) }]
    : []),
  { title: "why", cell: whyOf },
];

export const codesOf = ({ findings }: Ledger): string => [...new Set(findings.map(({ code }) => code))].join(" ");

const gpuSeconds = (use: "running" | "idle" | "lost") => (ledger: Ledger) =>
  sumOf(Object.values(gpuSecondsOf(ledger)), (seconds) => seconds[use]);

/** For spreadsheets: always the same columns, and plain numbers. */
export const CSV_COLUMNS: Column<Ledger>[] = [
  ...(["cluster", "namespace", "kind", "name", "uid", "queue", "state", "reason"] as const).map((field) => ({
    title: field,
    cell: (ledger: Ledger) => ledger[field],
  })),
  { title: "result", cell: ({ outcome }) => outcome?.result },
  { title: "killed_by", cell: ({ outcome }) => outcome?.killedBy },
  { title: "created_at", cell: ({ createdAtMs }) => formatInstant(createdAtMs) },
  { title: "ended_at", cell: ({ endedAtMs }) => (endedAtMs === undefined ? "" : formatInstant(endedAtMs)) },
  ...STATES.map((state) => ({ title: `${state}_seconds`, cell: ({ totalsMs }: Ledger) => totalsMs[state] / 1000 })),
  { title: "fair_charged_seconds", cell: ({ clocks }) => clocks[0]?.chargedSeconds },
  { title: "native_clock", cell: ({ clocks }) => clocks.find(isNative)?.name },
  { title: "native_limit_seconds", cell: ({ clocks }) => clocks.find(isNative)?.limitSeconds },
  { title: "native_charged_seconds", cell: ({ clocks }) => clocks.find(isNative)?.chargedSeconds },
  { title: "gpu_seconds_used", cell: gpuSeconds("running") },
  { title: "gpu_seconds_idle", cell: gpuSeconds("idle") },
  { title: "findings", cell: codesOf },
  { title: "verdict", cell: verdictOf },
  { title: "cause", cell: ({ causes }) => causes[0]?.code },
  { title: "cause_side", cell: ({ causes }) => causes[0]?.side },
  { title: "cause_seconds", cell: ({ causes: [cause] }) => cause && cause.ms / 1000 },
  {
    title: "cause_by",
    cell: ({ causes }) =>
      causes[0]?.by.map(({ kind, namespace, name }) => [kind, namespace, name].filter(Boolean).join("/")).join(" "),
  },
  { title: "lost_seconds", cell: (ledger) => lostMsOf(ledger) / 1000 },
  {
    title: "lost_to",
    cell: (ledger) =>
      lossTotalsOf(ledger)
        .map(({ code }) => code)
        .join(" "),
  },
  { title: "gpu_seconds_lost", cell: gpuSeconds("lost") },
];

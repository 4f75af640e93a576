import { sortBy } from "./collections.ts";
import type { Gap } from "./facts.ts";
import type { Interval, Period, State } from "./ledger.ts";
import { EVIDENCE_PER_INTERVAL_MAX } from "./limits.ts";
import { bisect } from "./time.ts";

/** A claim about some time. Claims may overlap, and an open one runs to Infinity. */
export interface Span extends Period {
  state: State;
  reason?: string;
  message?: string;
  evidence?: string;
  /** The slot that it is about, as `role/index`. */
  slot?: string;
  /** It speaks for the workload only where nothing else does. */
  weak?: boolean;
  /** A sighting or timestamp this late proves it, so it stands even where the watch had a gap. */
  provedToMs?: number;
  /** Nothing shows it but the absence of pods, so it is believed only in a silence no longer than this. */
  patienceMs?: number;
}

export function span(fromMs: number, toMs: number, state: State, more: Partial<Span> = {}): Span {
  const { reason, message, evidence, slot, weak, provedToMs, patienceMs } = more;
  return { fromMs, toMs, state, reason, message, evidence, slot, weak, provedToMs, patienceMs };
}

export const clip = (whole: Span, fromMs: number, toMs: number): Span =>
  span(Math.max(whole.fromMs, fromMs), Math.min(whole.toMs, toMs), whole.state, whole);

export const isEmpty = ({ fromMs, toMs }: Period): boolean => toMs <= fromMs;

export const lengthOf = ({ fromMs, toMs }: Period): number => toMs - fromMs;

/** Ranks spans by a list of states, strongest first. Weak spans follow, in the same order. */
export function rankBy(...order: State[]): (claim: Span) => number {
  const ranks = new Map(order.map((state, rank) => [state, rank]));
  return ({ state, weak }) => (ranks.get(state) ?? order.length) + (weak ? order.length + 1 : 0);
}

/** At each instant the claim of the lowest rank, and among equals the one that lasts longest. */
export function strongest(claims: Span[], rankOf: (claim: Span) => number): Span[] {
  const waiting = sortBy(
    claims.filter((claim) => !isEmpty(claim)),
    (a, b) => a.fromMs - b.fromMs,
  );
  const longestByRank: (Span | undefined)[] = [];
  const result: Span[] = [];
  let next = 0;
  let nowMs = waiting[0]?.fromMs ?? Infinity;
  let previous: Span | undefined;
  while (nowMs < Infinity) {
    for (let claim = waiting[next]; claim && claim.fromMs <= nowMs; claim = waiting[++next]) {
      const rank = rankOf(claim);
      if (claim.toMs > (longestByRank[rank]?.toMs ?? 0)) longestByRank[rank] = claim;
    }
    let winner: Span | undefined;
    for (let rank = 0; !winner && rank < longestByRank.length; rank++) {
      if ((longestByRank[rank]?.toMs ?? -Infinity) > nowMs) winner = longestByRank[rank];
    }
    const untilMs = Math.min(winner?.toMs ?? Infinity, waiting[next]?.fromMs ?? Infinity);
    const last = result.at(-1);
    if (last && winner && winner === previous) last.toMs = untilMs;
    else if (winner) result.push(clip(winner, nowMs, untilMs));
    previous = winner;
    nowMs = untilMs;
  }
  return result;
}

/** Those of some ascending, disjoint periods that overlap `period`. */
export function overlapping<Item extends Period>(items: readonly Item[], { fromMs, toMs }: Period): Item[] {
  return items.slice(
    bisect(items, (item) => item.toMs > fromMs),
    bisect(items, (item) => item.fromMs >= toMs),
  );
}

export const overlapMs = (a: Period, b: Period): number =>
  Math.max(0, Math.min(a.toMs, b.toMs) - Math.max(a.fromMs, b.fromMs));

/** Gaps as disjoint spans of `unknown`, widened to whole seconds. */
export function gapSpans(gaps: Gap[], vouchedToMs: number | undefined): Span[] {
  const spans = gaps.map(({ fromMs, toMs, reason }) =>
    span(Math.floor(fromMs / 1000) * 1000, Math.ceil(toMs / 1000) * 1000, "unknown", {
      reason: "Gap",
      message: reason,
    }),
  );
  if (vouchedToMs !== undefined) {
    spans.push(span(vouchedToMs, Infinity, "unknown", { reason: "Gap", message: "after the recorder's last tick" }));
  }
  return strongest(spans, () => 0);
}

/** Turns into `unknown` each part of a claim that lies in a gap and that nothing later proves. */
export function doubt(claims: Span[], gaps: Span[]): Span[] {
  if (!gaps.length) return claims;
  const parts: Span[] = [];
  const add = (part: Span) => isEmpty(part) || parts.push(part);
  for (const claim of claims) {
    let fromMs = claim.fromMs;
    for (const gap of overlapping(gaps, claim)) {
      const doubted = clip(gap, Math.max(fromMs, claim.provedToMs ?? 0), claim.toMs);
      // A sighting is dated to its whole second, and the gap's end to the next one.
      if (isEmpty(doubted) || doubted.toMs - (claim.provedToMs ?? 0) <= 1000) continue;
      add(clip(claim, fromMs, doubted.fromMs));
      doubted.slot = claim.slot;
      doubted.weak = claim.weak;
      add(doubted);
      fromMs = doubted.toMs;
    }
    add(clip(claim, fromMs, claim.toMs));
  }
  return parts;
}

/** An interval quotes its latest words, says from when they stood, and cites their record first. */
function requote(interval: Interval, message: string, fromMs: number, evidence: string | undefined): void {
  interval.message = message;
  interval.messageFromMs = fromMs;
  if (evidence) interval.evidence = [...new Set([evidence, ...interval.evidence])].slice(0, EVIDENCE_PER_INTERVAL_MAX);
}

/** Cuts ascending spans to a period, and joins neighbours of one state, reason and cause. */
export function toIntervals(spans: (Span & Pick<Interval, "cause">)[], within: Period, namesSlot = false): Interval[] {
  const intervals: Interval[] = [];
  for (const whole of overlapping(spans, within)) {
    const { fromMs, toMs, state, reason, message, evidence, slot, weak } = clip(whole, within.fromMs, within.toMs);
    if (toMs <= fromMs) continue;
    let interval = intervals.at(-1);
    if (
      !interval ||
      interval.state !== state ||
      interval.reason !== reason ||
      interval.cause !== whole.cause ||
      interval.toMs !== fromMs
    ) {
      interval = { fromMs, toMs, state, reason, cause: whole.cause, message, evidence: [], heldUpBy: undefined };
      intervals.push(interval);
    }
    interval.toMs = toMs;
    if (message && message !== interval.message) requote(interval, message, fromMs, evidence);
    if (namesSlot && !weak && state !== "running" && state !== "unknown") interval.heldUpBy = slot;
    if (evidence && interval.evidence.length < EVIDENCE_PER_INTERVAL_MAX && !interval.evidence.includes(evidence)) {
      interval.evidence.push(evidence);
    }
  }
  return intervals;
}

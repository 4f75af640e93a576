import type { PodFacts } from "../../model/facts.ts";
import { SILENCE_MS_MAX } from "../../model/limits.ts";
import { type Span, span } from "../../model/spans.ts";
import { earliest } from "../../model/time.ts";
import { evidenceFor, type Member } from "../tree.ts";
import type { WaitForNode } from "./placement.ts";

/** A pod that is seen unbound and ungated, and to which no scheduler has said a word for a minute. */
export function unanswered(
  { facts, createdAtMs, deletedAtMs }: Member<PodFacts>,
  wait: WaitForNode,
  atMs: number,
): Span[] {
  const isIgnored = ({ snapshot: { node, unplaced, phase } }: PodFacts["history"][number]) =>
    node === undefined && (unplaced === undefined || unplaced === "Ungated") && (phase ?? "Pending") === "Pending";
  const ignored = facts.history.find(isIgnored);
  if (!ignored || wait.claims.some(({ state }) => state === "unknown")) return [];

  const fromMs = wait.claims.find(({ state }) => state === "gated")?.toMs ?? createdAtMs;
  const next = facts.history[facts.history.indexOf(ignored) + 1];
  const rejectedAtMs = wait.claims.find(({ state }) => state === "blocked")?.fromMs;
  const toMs = earliest([rejectedAtMs, wait.placedAtMs]) ?? (next ? (next.firstSeenMs ?? fromMs) : Infinity);
  if (Math.min(toMs, deletedAtMs ?? Infinity, atMs) - fromMs < SILENCE_MS_MAX) return [];
  const more = { reason: "NotScheduled", evidence: evidenceFor(facts, ignored), provedToMs: ignored.lastSeenMs };
  return [span(fromMs, toMs, "blocked", more)];
}

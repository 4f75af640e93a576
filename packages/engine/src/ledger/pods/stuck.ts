import type { PodFacts } from "../../model/facts.ts";
import { SKEW_MS_MAX } from "../../model/limits.ts";
import { type Span, span } from "../../model/spans.ts";
import { ascending, bisect, firstFrom, latest } from "../../model/time.ts";
import { receivedAt } from "../../model/versions.ts";
import { evidenceFor, happenings } from "../tree.ts";
import { type SeenRun, timeOf } from "./container-runs.ts";

/** From each first failure to pull, configure or mount, until the container starts. */
export function stuckClaims(facts: PodFacts, containers: SeenRun[][], placedAtMs: number): Span[] {
  const told = happenings(facts, "stick");
  const seen = facts.history.filter(({ snapshot }) => snapshot.stuck);
  if (!told.length && !seen.length) return [];
  const ofAny = ascending(containers.flat().map(timeOf));
  const ofEach = new Map(containers.map((runs) => [runs[0]?.container, ascending(runs.map(timeOf))]));
  const starts = (container?: string) => (container ? (ofEach.get(container) ?? []) : ofAny);
  const fromEvents = told.map((failure) => {
    // A volume that fails to refresh under a running container stops nothing.
    const toMs = failure.container ? firstFrom(starts(failure.container), failure.atMs) : starts()[0];
    const isRestart = toMs === undefined && starts(failure.container).length > 0;
    return span(failure.atMs, isRestart ? 0 : (toMs ?? Infinity), "stuck", failure);
  });
  const fromStatus = seen.map((version) => {
    const { stuck, runs = [] } = version.snapshot;
    const readyAtMs = latest([placedAtMs, ...runs.map((run) => run.finishedAtMs)]) ?? placedAtMs;
    const toldAtMs = told[bisect(told, (failure) => failure.atMs >= readyAtMs - SKEW_MS_MAX)]?.atMs;
    const fromMs = receivedAt(version) ?? toldAtMs ?? readyAtMs;
    const ownLastMs = latest(runs.map((run) => (run.container === stuck?.container ? timeOf(run) + 1 : undefined)));
    const more = {
      ...stuck,
      message: version.message,
      evidence: evidenceFor(facts, version),
      provedToMs: version.lastSeenMs,
    };
    return span(fromMs, firstFrom(starts(stuck?.container), ownLastMs ?? 0) ?? Infinity, "stuck", more);
  });
  return [...fromStatus.reverse(), ...fromEvents];
}

import { getOrAdd, sortBy } from "../../model/collections.ts";
import type { PodFacts } from "../../model/facts.ts";
import type { Run } from "../../model/pod.ts";
import { type Span, span } from "../../model/spans.ts";
import { evidenceFor } from "../tree.ts";

export type SeenRun = Run & { evidence: string; lastSeenMs?: number };

export const timeOf = (run: Run): number => run.startedAtMs ?? run.finishedAtMs ?? 0;

/** Each container's runs, oldest first. The first word on how a run ended stands. */
export function runsByContainer(facts: PodFacts): SeenRun[][] {
  const byContainer = new Map<string, Map<number, SeenRun>>();
  for (const version of facts.history) {
    for (const run of version.snapshot.runs ?? []) {
      const runs = getOrAdd(byContainer, run.container, () => new Map<number, SeenRun>());
      const known = runs.get(timeOf(run));
      if (known?.finishedAtMs !== undefined) continue;
      const { container, init, ordinal, startedAtMs, finishedAtMs, exitCode, reason } = run;
      const evidence = known?.evidence ?? evidenceFor(facts, version);
      const { lastSeenMs } = version;
      runs.set(timeOf(run), {
        container,
        init,
        ordinal,
        startedAtMs,
        finishedAtMs,
        exitCode,
        reason,
        evidence,
        lastSeenMs,
      });
    }
  }
  const containers: SeenRun[][] = [];
  for (const runs of byContainer.values()) containers.push(sortBy([...runs.values()], (a, b) => timeOf(a) - timeOf(b)));
  return sortBy(containers, (a, b) => timeOf(a[0] as Run) - timeOf(b[0] as Run));
}

export function containerClaims(runs: SeenRun[], placedAtMs: number, isOverUndated: boolean): Span[] {
  const claims: Span[] = [];
  for (const [index, run] of runs.entries()) {
    const [before, next] = [runs[index - 1], runs[index + 1]];
    const { startedAtMs, finishedAtMs, evidence } = run;
    // A status shows only the last two runs, and not even the end of the earlier if the kubelet lost it.
    const skipsRuns = run.ordinal > (before ? before.ordinal + 1 : 0);
    if (skipsRuns || (before && before.finishedAtMs === undefined)) {
      const fromMs = before ? (before.finishedAtMs ?? before.lastSeenMs ?? timeOf(before)) : placedAtMs;
      claims.push(span(fromMs, timeOf(run), "unknown", { reason: "NoHistory" }));
    }
    if (!run.init && startedAtMs !== undefined) {
      const provedToMs = finishedAtMs ?? run.lastSeenMs;
      const toMs = next || isOverUndated ? (provedToMs ?? startedAtMs) : (finishedAtMs ?? Infinity);
      claims.push(span(startedAtMs, toMs, "running", { evidence, provedToMs }));
    }
    if (finishedAtMs !== undefined && (run.exitCode || (next && !run.init))) {
      claims.push(span(finishedAtMs, next ? timeOf(next) : Infinity, "backoff", { reason: run.reason, evidence }));
    }
  }
  return claims;
}

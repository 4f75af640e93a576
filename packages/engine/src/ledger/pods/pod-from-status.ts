import { groupBy } from "../../model/collections.ts";
import type { PodFacts } from "../../model/facts.ts";
import { SKEW_MS_MAX } from "../../model/limits.ts";
import type { Run } from "../../model/pod.ts";
import { type Span, span } from "../../model/spans.ts";
import { ascending, earliest, firstFrom, latest } from "../../model/time.ts";
import { receivedAt } from "../../model/versions.ts";
import { evidenceFor, happenings, type Member } from "../tree.ts";
import { waitForNode } from "./placement.ts";
import type { PodEnding, PodStory } from "./pod-story.ts";

type SeenRun = Run & { evidence: string; lastSeenMs?: number };

const timeOf = (run: Run): number => run.startedAtMs ?? run.finishedAtMs ?? 0;

/** Each container's runs, oldest first. The first word on how a run ended stands. */
function runsByContainer(facts: PodFacts): SeenRun[][] {
  const runs = new Map<string, SeenRun>();
  for (const version of facts.history) {
    for (const run of version.snapshot.runs ?? []) {
      const key = `${timeOf(run)} ${run.container}`;
      const known = runs.get(key);
      if (known?.finishedAtMs !== undefined) continue;
      const { container, init, ordinal, startedAtMs, finishedAtMs, exitCode, reason } = run;
      const [evidence, { lastSeenMs }] = [known?.evidence ?? evidenceFor(facts, version), version];
      runs.set(key, { container, init, ordinal, startedAtMs, finishedAtMs, exitCode, reason, evidence, lastSeenMs });
    }
  }
  const sorted = [...runs.values()].sort((a, b) => timeOf(a) - timeOf(b));
  return [...groupBy(sorted, (run) => run.container).values()];
}

function containerClaims(runs: SeenRun[], placedAtMs: number, isOverUndated: boolean): Span[] {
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

/** From each first failure to pull, configure or mount, until the container starts. */
function stuckClaims(facts: PodFacts, containers: SeenRun[][], placedAtMs: number): Span[] {
  const told = happenings(facts, "stick");
  const seen = facts.history.filter(({ snapshot }) => snapshot.stuck);
  if (!told.length && !seen.length) return [];
  const starts = (container?: string) =>
    ascending(containers.flatMap((runs) => (container && runs[0]?.container !== container ? [] : runs.map(timeOf))));
  const claims = told.map((failure) => {
    // A volume that fails to refresh under a running container stops nothing.
    const toMs = failure.container ? firstFrom(starts(failure.container), failure.atMs) : starts()[0];
    const isRestart = toMs === undefined && starts(failure.container).length > 0;
    return span(failure.atMs, isRestart ? 0 : (toMs ?? Infinity), "stuck", failure);
  });
  for (const version of seen) {
    const { stuck, runs = [] } = version.snapshot;
    const readyAtMs = latest([placedAtMs, ...runs.map((run) => run.finishedAtMs)]) ?? placedAtMs;
    const toldAtMs = told.find((failure) => failure.atMs >= readyAtMs - SKEW_MS_MAX)?.atMs;
    const fromMs = receivedAt(version) ?? toldAtMs ?? readyAtMs;
    const ownLastMs = latest(runs.map((run) => (run.container === stuck?.container ? timeOf(run) + 1 : undefined)));
    const more = {
      ...stuck,
      message: version.message,
      evidence: evidenceFor(facts, version),
      provedToMs: version.lastSeenMs,
    };
    claims.unshift(span(fromMs, firstFrom(starts(stuck?.container), ownLastMs ?? 0) ?? Infinity, "stuck", more));
  }
  return claims;
}

function lostClaims(facts: PodFacts, containers: SeenRun[][]): Span[] {
  const { history } = facts;
  const claims: Span[] = [];
  const more = { reason: "NodeLost", message: "the pod's node is not ready" };
  const heardFrom = (fromMs: number) =>
    firstFrom(ascending(containers.flat().flatMap((run) => [run.startedAtMs, run.finishedAtMs])), fromMs + 1);
  for (const [index, version] of history.entries()) {
    const { lostAtMs } = version.snapshot;
    if (lostAtMs === undefined) continue;
    // A kubelet that returns restores Ready with its old timestamp, so only the receive time dates that.
    const back = history.find(({ snapshot }, later) => later > index && snapshot.lostAtMs === undefined);
    const toMs = back ? receivedAt(back) : Infinity;
    const evidence = evidenceFor(facts, version);
    const wasDeletedMeanwhile = facts.deletedAtMs !== undefined && happenings(facts, "mark-for-deletion").length > 0;
    if (toMs === undefined && !wasDeletedMeanwhile) claims.push(...doubtful(lostAtMs, heardFrom(lostAtMs)));
    else
      claims.push(span(lostAtMs, toMs ?? Infinity, "blocked", { ...more, evidence, provedToMs: version.lastSeenMs }));
  }
  if (claims.length) return claims;

  // A pod that was not ready anyway shows nothing in its status.
  for (const { atMs, evidence } of happenings(facts, "lose-node")) {
    const later = history.find((version) => (receivedAt(version) ?? 0) > atMs + SKEW_MS_MAX);
    const toMs = earliest([receivedAt(later), heardFrom(atMs)]);
    const isTimed = receivedAt(history.at(-1)) !== undefined;
    const isGivenUp = happenings(facts, "mark-for-deletion").length > 0 || history.at(-1)?.snapshot.phase === "Pending";
    if (isTimed || isGivenUp) claims.push(span(atMs, toMs ?? Infinity, "blocked", { ...more, evidence }));
    else claims.push(...doubtful(atMs, toMs));
  }
  return claims;
}

/** The node was lost, and nothing tells when it came back. Marked by its reason, since it must outrank `running`. */
const doubtful = (fromMs: number, toMs = Infinity): Span[] => [span(fromMs, toMs, "unknown", { reason: "NodeLost" })];

/** How its containers or its phase say that it ended. */
function ownEnding(facts: PodFacts, mains: SeenRun[][], runOnce: boolean): PodEnding | undefined {
  const { restartPolicy, mainContainers = 1 } = facts.head?.placement ?? {};
  // A restarted kubelet can turn a finished pod's phase, so the first stands.
  const terminal = facts.history.find(({ snapshot }) => snapshot.phase === "Succeeded" || snapshot.phase === "Failed");
  const finals = mains.map((runs) => (runOnce && runs.find((run) => run.exitCode === 0)) || (runs.at(-1) as SeenRun));
  const allExited = finals.length >= mainContainers && finals.every((run) => run.finishedAtMs !== undefined);
  const failed = finals.find((run) => run.exitCode);
  const staysDown = failed ? restartPolicy === "Never" : runOnce || restartPolicy !== "Always";
  if (!terminal && !(allExited && staysDown)) return undefined;

  const { phase, reason, changedAtMs, runs = [] } = terminal?.snapshot ?? {};
  const succeeded = (runOnce && allExited && !failed) || (terminal ? phase === "Succeeded" : !failed);
  const telling = failed ?? runs.find((run) => run.exitCode) ?? finals[0];
  const exitedAtMs = latest(finals.map((run) => run.finishedAtMs));
  const initFailedAtMs = finals.length ? undefined : telling?.finishedAtMs;
  const toldAtMs = happenings(facts, "evict")[0]?.atMs;
  const isWatched = terminal !== facts.history[0];
  // The conditions of a pod that never became ready still date from its placement.
  const conditionsAtMs = isWatched && !finals.length ? undefined : changedAtMs;
  const endedAtMs = (isWatched ? receivedAt(terminal) : undefined) ?? toldAtMs ?? conditionsAtMs;
  return {
    succeeded,
    reason: reason ?? (succeeded ? finals[0] : telling)?.reason ?? phase ?? "Completed",
    exitCode: (succeeded ? finals[0] : telling)?.exitCode,
    atMs: allExited && (staysDown || !reason) ? exitedAtMs : (initFailedAtMs ?? endedAtMs),
  };
}

function endingOf(
  { facts, deletedAtMs }: Member<PodFacts>,
  mains: SeenRun[][],
  runOnce: boolean,
): PodEnding | undefined {
  const own = ownEnding(facts, mains, runOnce);
  const deleted = { succeeded: false, reason: "Deleted", atMs: deletedAtMs, deleted: true };
  if (deletedAtMs === undefined) return own ?? (facts.gone && deleted);
  if (own?.atMs === undefined) return own && !facts.deletedAtMs ? own : deleted;
  // A node's clock can date the exit that a deletion caused just before that deletion.
  const wasSignalled = own.exitCode === 143 || own.exitCode === 137;
  const isOwn = own.succeeded ? own.atMs <= deletedAtMs : own.atMs < deletedAtMs - (wasSignalled ? SKEW_MS_MAX : 0);
  return isOwn ? own : deleted;
}

/** A pod that was seen itself. Its status decides, and Events only date and explain. */
export function podFromStatus(pod: Member<PodFacts>, runOnce: boolean): PodStory {
  const { facts, createdAtMs } = pod;
  const wait = waitForNode(pod);
  const placedAtMs = wait.placedAtMs ?? createdAtMs;
  const containers = runsByContainer(facts);
  const mains = containers.filter(([run]) => !run?.init);
  const ending = endingOf(pod, mains, runOnce);
  const isOverUndated = ending !== undefined && ending.atMs === undefined;

  let claims = containers.flatMap((runs) => containerClaims(runs, placedAtMs, isOverUndated));
  if (ending?.deleted && ending.atMs !== undefined) {
    const skewedFromMs = ending.atMs - SKEW_MS_MAX;
    for (const claim of claims) if (claim.state === "running" && claim.toMs >= skewedFromMs) claim.toMs = Infinity;
  }
  const lost = lostClaims(facts, containers);
  for (const { state, fromMs, toMs } of lost) {
    if (state !== "unknown") continue;
    claims = claims.flatMap((claim) => [
      { ...claim, toMs: Math.min(claim.toMs, fromMs) },
      { ...claim, fromMs: Math.max(claim.fromMs, toMs) },
    ]);
  }
  const startedAtMs = earliest(mains.map(([run]) => run?.startedAtMs));
  const evidence = evidenceFor(facts, facts.history[0]);
  claims.push(span(createdAtMs, Infinity, "starting", { evidence }));
  // An evicted pod can lose its container statuses, and with them all trace of whether it ran.
  const leftNoTrace = ending && !ending.deleted && !containers.length && facts.history.length === 1;
  if (isOverUndated || leftNoTrace) {
    claims.push(span(startedAtMs ?? placedAtMs, Infinity, "unknown", { reason: "NoHistory" }));
  }

  const reruns = mains.map((runs) => runs.find((_, index) => runs[index - 1]?.exitCode === 0)?.startedAtMs);
  return {
    claims: [...wait.claims, ...lost, ...stuckClaims(facts, containers, placedAtMs), ...claims],
    node: wait.node,
    placedAtMs: wait.placedAtMs,
    ending,
    ranAtMs: startedAtMs,
    rerunAtMs: earliest(reruns),
  };
}

import type { PodFacts } from "../../model/facts.ts";
import { SKEW_MS_MAX } from "../../model/limits.ts";
import type { Run } from "../../model/pod.ts";
import { latest } from "../../model/time.ts";
import { receivedAt } from "../../model/versions.ts";
import { happenings, type Member } from "../tree.ts";
import type { SeenRun } from "./container-runs.ts";
import type { PodEnding } from "./pod-story.ts";

/** The exits of the main containers, as far as they are final. */
interface Exits {
  finals: SeenRun[];
  failed?: SeenRun;
  allExited: boolean;
  /** Its restart policy starts none of them again. */
  staysDown: boolean;
}

function exitsOf(facts: PodFacts, mains: SeenRun[][], runOnce: boolean): Exits {
  const { restartPolicy, mainContainers = 1 } = facts.head?.placement ?? {};
  const finals = mains.map((runs) => (runOnce && runs.find((run) => run.exitCode === 0)) || (runs.at(-1) as SeenRun));
  const failed = finals.find((run) => run.exitCode);
  return {
    finals,
    failed,
    allExited: finals.length >= mainContainers && finals.every((run) => run.finishedAtMs !== undefined),
    staysDown: failed ? restartPolicy === "Never" : runOnce || restartPolicy !== "Always",
  };
}

type Terminal = PodFacts["history"][number];

function endedAtMs(facts: PodFacts, { finals, allExited, staysDown }: Exits, terminal?: Terminal, telling?: Run) {
  const endedByExit = allExited && (staysDown || !terminal?.snapshot.reason);
  if (endedByExit) return latest(finals.map((run) => run.finishedAtMs));
  const failedInInit = !finals.length && telling?.finishedAtMs !== undefined;
  if (failedInInit) return telling?.finishedAtMs;

  const wasSeenToEnd = terminal !== facts.history[0];
  const toldAtMs = (happenings(facts, "evict")[0] ?? happenings(facts, "expire")[0])?.atMs;
  // The conditions of a pod that never became ready still date from its placement.
  const conditionsAtMs = wasSeenToEnd && !finals.length ? undefined : terminal?.snapshot.changedAtMs;
  return (wasSeenToEnd ? receivedAt(terminal) : undefined) ?? toldAtMs ?? conditionsAtMs;
}

/** How its containers or its phase say that it ended. */
function ownEnding(facts: PodFacts, mains: SeenRun[][], runOnce: boolean): PodEnding | undefined {
  // A restarted kubelet can turn a finished pod's phase, so the first stands.
  const terminal = facts.history.find(({ snapshot }) => snapshot.phase === "Succeeded" || snapshot.phase === "Failed");
  const exits = exitsOf(facts, mains, runOnce);
  const { finals, failed, allExited, staysDown } = exits;
  if (!terminal && !(allExited && staysDown)) return undefined;

  const { phase, reason, runs = [] } = terminal?.snapshot ?? {};
  const succeeded = (runOnce && allExited && !failed) || (terminal ? phase === "Succeeded" : !failed);
  const culprit = failed ?? runs.find((run) => run.exitCode) ?? finals[0];
  const telling = succeeded ? finals[0] : culprit;
  return {
    succeeded,
    reason: reason ?? telling?.reason ?? phase ?? "Completed",
    exitCode: telling?.exitCode,
    atMs: endedAtMs(facts, exits, terminal, culprit),
  };
}

/** A node's clock can date the exit that a deletion caused just before that deletion. */
function cameBeforeDeletion({ succeeded, exitCode }: PodEnding, atMs: number, deletedAtMs: number): boolean {
  const wasSignalled = exitCode === 143 || exitCode === 137;
  return succeeded ? atMs <= deletedAtMs : atMs < deletedAtMs - (wasSignalled ? SKEW_MS_MAX : 0);
}

/** Its own end or its deletion, whichever came first. */
export function podEndingOf(
  { facts, deletedAtMs }: Member<PodFacts>,
  mains: SeenRun[][],
  runOnce: boolean,
): PodEnding | undefined {
  const own = ownEnding(facts, mains, runOnce);
  const deleted = { succeeded: false, reason: "Deleted", atMs: deletedAtMs, deleted: true };
  if (deletedAtMs === undefined) return own ?? (facts.gone && deleted);
  if (!own) return deleted;
  if (own.atMs === undefined) return facts.deletedAtMs === undefined ? own : deleted;
  return cameBeforeDeletion(own, own.atMs, deletedAtMs) ? own : deleted;
}

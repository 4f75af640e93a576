import { isInferred } from "../model/facts.ts";
import { REACTION_MS_MAX, SILENCE_MS_MAX } from "../model/limits.ts";
import { overlapping, type Span, span } from "../model/spans.ts";
import { ascending, latest } from "../model/time.ts";
import { endingOf } from "./ending.ts";
import type { PodLife } from "./pods/pod-life.ts";
import type { Owner, Tree } from "./tree.ts";

/** What is known of one owner's pods as a whole. */
export interface Roster {
  /** The input has every pod that the owner is known to have made. */
  complete: boolean;
  createdMs: number[];
  failedMs: number[];
  /** From when it wanted no more pods, having all the successes that it needs. */
  satisfiedAtMs: number;
  /** When it ended in success. */
  succeededAtMs?: number;
  endedAtMs?: number;
}

/** What the time between a workload's pods is read against. */
export interface Setting {
  tree: Tree;
  rosters: Map<Owner | undefined, Roster>;
  holds: Span[];
  gang: boolean;
  /** The workload's end, or the instant asked for. */
  untilMs: number;
  hasEvents: boolean;
  /** When the recorder could not see Events. */
  eventGaps: Span[];
}

export function rostersOf(tree: Tree, pods: PodLife[]): Setting["rosters"] {
  const podsByOwner = Map.groupBy(pods, (pod) => pod.parent);
  const rosters: Setting["rosters"] = new Map();
  for (const owner of tree.owners) {
    const own = podsByOwner.get(owner) ?? [];
    const made = latest(owner.facts.history.map(({ snapshot }) => snapshot.podsMade)) ?? 0;
    const successes = ascending(own.map(({ ending }) => (ending?.succeeded ? ending.atMs : undefined)));
    const needed = owner.snapshot.podSets?.[0]?.completions;
    const ending = endingOf(owner, tree.newestMs);
    const succeededAtMs = ending?.outcome.result === "succeeded" ? ending.atMs : undefined;
    rosters.set(owner, {
      complete: !isInferred(owner.facts) && own.length >= made && !tree.root.snapshot.runsElsewhere,
      createdMs: ascending(own.map((pod) => pod.createdAtMs)),
      failedMs: ascending(
        own.map(({ ending }) => (ending && !ending.succeeded && !ending.deleted ? ending.atMs : undefined)),
      ),
      satisfiedAtMs: needed === undefined ? 0 : (successes[needed - 1] ?? succeededAtMs ?? Infinity),
      succeededAtMs,
      endedAtMs: ending?.atMs,
    });
  }
  return rosters;
}

const isWatched = (owner: Owner | undefined): boolean => !owner || (owner.watched && isWatched(owner.parent));

/** Time in which an owner had no pod. */
export interface Vacancy {
  owner: Owner;
  /** The pod whose end opens it. */
  before?: PodLife;
  /** A pod's creation or an outcome closes it. */
  isClosed: boolean;
}

/** Time without a pod is overhead only if we would have seen a pod, a refusal or a suspension had there been one. */
export function ifWitnessed(setting: Setting, claim: Span, { owner, before, isClosed }: Vacancy): Span {
  const complete = setting.rosters.get(owner)?.complete;
  const isBrief = (isClosed ? claim.toMs : Math.min(claim.toMs, setting.untilMs)) - claim.fromMs <= REACTION_MS_MAX;
  // Even a few seconds can be a refusal that only an Event would have shown.
  const isPrompt = isClosed && claim.toMs - claim.fromMs <= 1000;
  const wasBlind = !isPrompt && claim.state === "starting" && overlapping(setting.eventGaps, claim).length > 0;
  const isSeen = complete && isWatched(owner) && (isBrief || setting.hasEvents || before !== undefined);
  const followsOwnExit = complete && before?.ending !== undefined && !before.ending.deleted;
  if (!wasBlind && (isSeen || followsOwnExit || (isBrief && isClosed))) return claim;

  const weak = claim.weak || !setting.gang;
  if (wasBlind)
    return span(claim.fromMs, claim.toMs, "unknown", { reason: "Gap", message: "Events could not be watched", weak });
  const reason = setting.tree.root.snapshot.runsElsewhere ? "RunsElsewhere" : complete ? "NoHistory" : "PodGone";
  return span(claim.fromMs, claim.toMs, "unknown", { reason, weak });
}

/** The controller has yet to make a pod. */
export const awaitingPod = (fromMs: number, toMs: number, weak: boolean, evidence?: string): Span =>
  span(fromMs, toMs, "starting", { weak, evidence, patienceMs: SILENCE_MS_MAX });

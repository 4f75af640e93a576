import { groupBy } from "../model/collections.ts";
import { isInferred } from "../model/facts.ts";
import type { State } from "../model/ledger.ts";
import { REACTION_MS_MAX } from "../model/limits.ts";
import { clip, isEmpty, type Span, span } from "../model/spans.ts";
import { ascending, earliest, firstFrom, latest } from "../model/time.ts";
import { endingOf } from "./ending.ts";
import type { PodLife } from "./pods/pod-life.ts";
import type { SlotLife } from "./slots.ts";
import { evidenceFor, happenings, type Owner, type Tree } from "./tree.ts";

/** What is known of one owner's pods as a whole. */
interface Roster {
  /** The input has every pod that the owner is known to have made. */
  complete: boolean;
  createdMs: number[];
  /** From when it wanted no more pods, having all the successes that it needs. */
  satisfiedAtMs: number;
  /** When it ended in success. */
  succeededAtMs?: number;
  endedAtMs?: number;
}

export interface Setting {
  tree: Tree;
  rosters: Map<Owner | undefined, Roster>;
  holds: Span[];
  gang: boolean;
  /** The workload's end, or the instant asked for. */
  untilMs: number;
  hasEvents: boolean;
}

export function settingOf(tree: Tree, pods: PodLife[], holds: Span[], gang: boolean, untilMs: number): Setting {
  const podsByOwner = groupBy(pods, (pod) => pod.parent);
  const rosters = new Map<Owner | undefined, Roster>();
  for (const owner of tree.owners) {
    const own = podsByOwner.get(owner) ?? [];
    const made = latest(owner.facts.history.map(({ snapshot }) => snapshot.podsMade)) ?? 0;
    const successes = ascending(own.map(({ ending }) => (ending?.succeeded ? ending.atMs : undefined)));
    const needed = owner.snapshot.podSets?.[0]?.completions;
    const ending = endingOf(owner, tree.newestMs);
    const succeededAtMs = ending?.outcome.result === "succeeded" ? ending.atMs : undefined;
    rosters.set(owner, {
      complete: !isInferred(owner.facts) && own.length >= made && !owner.snapshot.runsElsewhere,
      createdMs: ascending(own.map((pod) => pod.createdAtMs)),
      satisfiedAtMs: needed === undefined ? 0 : (successes[needed - 1] ?? succeededAtMs ?? Infinity),
      succeededAtMs,
      endedAtMs: ending?.atMs,
    });
  }
  const hasEvents = [...tree.owners, ...pods].some(({ facts }) => facts.eventsFromMs !== undefined);
  return { tree, rosters, holds, gang, untilMs, hasEvents };
}

const isWatched = (owner: Owner | undefined): boolean => !owner || (owner.watched && isWatched(owner.parent));

/**
 * Time without a pod is overhead only if we would have seen a pod, a refusal or a suspension had there been one.
 * `before` is the pod whose end opens the time, and `closed` says that a pod's creation or an outcome closes it.
 */
export function podless(setting: Setting, owner: Owner, claim: Span, closed: boolean, before?: PodLife): Span {
  const complete = setting.rosters.get(owner)?.complete;
  const isBrief = (closed ? claim.toMs : Math.min(claim.toMs, setting.untilMs)) - claim.fromMs <= REACTION_MS_MAX;
  const isSeen = complete && isWatched(owner) && (isBrief || setting.hasEvents || before !== undefined);
  const followsOwnExit = complete && before?.ending !== undefined && !before.ending.deleted;
  if (isSeen || followsOwnExit || (isBrief && closed)) return claim;
  const reason = owner.snapshot.runsElsewhere ? "RunsElsewhere" : complete ? "NoHistory" : "PodGone";
  return span(claim.fromMs, claim.toMs, "unknown", { reason, slot: claim.slot, weak: claim.weak || !setting.gang });
}

/** A slot's time from the end of one pod, or from the start, until the next pod. */
function between(setting: Setting, slot: SlotLife, before: PodLife | undefined, next: PodLife | undefined): Span[] {
  const { rosters, holds, gang, tree, untilMs } = setting;
  const fromMs = before ? before.ending?.atMs : slot.askedBy[0]?.createdAtMs;
  const toMs = next?.createdAtMs ?? Infinity;
  const owner = before?.parent ?? slot.askedBy[0];
  const roster = rosters.get(owner);
  if (fromMs === undefined || fromMs >= toMs || !owner || !roster) return [];

  const claims: Span[] = [];
  const evidence = before && evidenceFor(before.facts, before.facts.history.at(-1));
  const isEnded = rosters.get(tree.root)?.endedAtMs === untilMs;
  const add = (by: Owner, startMs: number, endMs: number, state: State, weak: boolean) => {
    const reason = state === "backoff" ? before?.ending?.reason : undefined;
    const claim = span(Math.max(fromMs, startMs), Math.min(toMs, endMs), state, { weak, reason, evidence });
    const closed = next !== undefined || (before !== undefined && isEnded);
    if (closed && !next) claim.toMs = Math.min(claim.toMs, untilMs);
    if (!isEmpty(claim)) claims.push(podless(setting, by, claim, closed, before));
  };

  // A new owner, as after a restart of the whole set, asks for the slot afresh.
  const successor = slot.askedBy.find(
    (other) =>
      other !== owner &&
      other.createdAtMs >= owner.createdAtMs &&
      other.createdAtMs >= (before?.createdAtMs ?? 0) &&
      other.createdAtMs < toMs,
  );
  const handoverMs = successor?.createdAtMs ?? Infinity;
  const doneAtMs = Math.min(roster.succeededAtMs ?? Infinity, handoverMs);
  if (before?.ending?.succeeded) {
    add(owner, fromMs, Math.min(roster.satisfiedAtMs, handoverMs), "starting", true);
    add(owner, roster.satisfiedAtMs, handoverMs, "finishing", true);
  } else {
    // A pod that a suspension took away is not retried: its slot starts anew.
    const resumedAtMs = before ? (holds.find((hold) => hold.toMs >= fromMs)?.toMs ?? Infinity) : fromMs;
    add(owner, fromMs, Math.min(resumedAtMs, doneAtMs), "backoff", false);
    const cuts = ascending([resumedAtMs, ...holds.flatMap((hold) => [hold.fromMs, hold.toMs]), doneAtMs]);
    for (const [index, cutMs] of cuts.entries()) {
      if (cutMs >= resumedAtMs && cutMs < doneAtMs) add(owner, cutMs, cuts[index + 1] ?? doneAtMs, "starting", !gang);
    }
    add(owner, doneAtMs, handoverMs, "finishing", true);
  }
  if (successor) add(successor, handoverMs, toMs, "starting", !gang);
  return claims;
}

/** One slot's claims. Where its pods overlap, the newest stands for it. */
export function slotSpans(setting: Setting, slot: SlotLife): Span[] {
  const { attempts } = slot;
  const claims = between(setting, slot, undefined, attempts[0]);
  for (const [index, pod] of attempts.entries()) {
    const isDone = setting.tree.root.adapter?.runOnce && pod.ending?.succeeded;
    const next = isDone ? undefined : attempts[index + 1];
    // An inferred pod cannot outlive its owner's success, and nothing that a pod does after it is the workload's.
    const toMs = earliest([next?.createdAtMs, setting.rosters.get(pod.parent)?.succeededAtMs]) ?? Infinity;
    for (const part of pod.spans) claims.push(clip(part, 0, toMs));
    claims.push(...between(setting, slot, pod, next));
    if (isDone) break;
  }
  const name = `${slot.role}/${slot.index}`;
  for (const claim of claims) {
    claim.slot = name;
    // Within a pod, `unknown` yields to any evidence. Between pods it does not.
    if (claim.reason === "PodGone" && claim.weak && !claim.evidence)
      claim.weak = !setting.gang && attempts.length === 0;
  }
  return claims;
}

/** From an owner's first refusal until it makes a pod. */
export function refusalSpans({ tree, rosters, holds }: Setting): Span[] {
  return tree.owners.flatMap((owner) => {
    const { createdMs = [], endedAtMs } = rosters.get(owner) ?? {};
    const refusals = happenings(owner.facts, "fail-to-create");
    const holdsFromMs = holds.map((hold) => hold.fromMs);
    return refusals.flatMap((refusal, index) => {
      const { atMs, evidence } = refusal;
      const madeAtMs = firstFrom(createdMs, atMs + 1) ?? Infinity;
      // A pod of the same second may be the answer to this refusal. If it is not, another refusal follows.
      const isAnswered = firstFrom(createdMs, atMs) === atMs && (refusals[index + 1]?.atMs ?? Infinity) >= madeAtMs;
      if (isAnswered) return [];
      const toMs = Math.min(madeAtMs, firstFrom(holdsFromMs, atMs) ?? Infinity, endedAtMs ?? Infinity);
      const last = refusals.findLast((other) => other.atMs < toMs) ?? refusal;
      const more = { reason: "PodCreateFailed", message: last.message, evidence, provedToMs: last.atMs };
      return [span(atMs, toMs, "blocked", more)];
    });
  });
}

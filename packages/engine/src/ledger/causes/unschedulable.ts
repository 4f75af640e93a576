import { demandsOf } from "../../context/demand.ts";
import { type Filter, objectionsOf, type Rejection, rejectionIn } from "../../context/messages/scheduler.ts";
import { selectorsOf } from "../../context/node-fit.ts";
import type { Side } from "../../model/causes.ts";
import { sumOf } from "../../model/collections.ts";
import type { Period } from "../../model/ledger.ts";
import { REACTION_MS_MAX } from "../../model/limits.ts";
import type { Room, Survey } from "../../model/neighbours.ts";
import type { Span } from "../../model/spans.ts";
import { bisect } from "../../model/time.ts";
import type { PodLife } from "../pods/pod-life.ts";
import { happenings } from "../tree.ts";
import { deviceCause, volumeCause } from "./claims.ts";
import { cordoned, isControlPlaneTaint, noMatchingNode, tainted, tooBig } from "./closed-nodes.ts";
import { surveyFor } from "./holders.ts";
import { type Finding, shortOfRoom } from "./no-room.ts";
import { queueCauseAt } from "./queued.ts";
import { wasNodeComing } from "./scale-up.ts";
import { cutAt, type Explained, isCurrent, type Scene, tenseOf, type Why } from "./why.ts";

/** A refusal, and all that is known of the nodes, for a time in which neither changes. */
interface Case {
  scene: Scene;
  period: Period;
  pod: PodLife;
  rejection: Rejection;
  /** One for each resource that was short, or one for none. */
  findings: Finding[];
}

const has = ({ rejection }: Case, ...filters: Filter[]): boolean => objectionsOf(rejection, ...filters).length > 0;
const nodesWith = ({ rejection }: Case, filter: Filter) =>
  sumOf(objectionsOf(rejection, filter), ({ nodes = 0 }) => nodes);

/** The input has every Node that the scheduler counted, or at least each that the pod matches. */
function hasNodes(it: Case): boolean {
  const { nodes = 0, matching = 0 } = it.findings[0]?.survey ?? {};
  const counted = it.rejection.nodes ?? 1;
  return nodes > 0 && (nodes >= counted || (matching > 0 && matching >= counted - nodesWith(it, "selector")));
}

/** A pod that no node suits is its workload's fault only if no such node existed, or was coming, in all its life. */
function sideOfMisfit(it: Case): Side {
  if (!hasNodes(it)) return "unknown";
  const { untilMs } = it.scene.view;
  const cameAtMs = Math.min(it.findings[0]?.survey?.suitableAtMs ?? Infinity, it.pod.placedAtMs ?? Infinity);
  return cameAtMs <= untilMs || wasNodeComing(it.pod.facts, untilMs) ? "cluster" : "workload";
}

const SPREAD_WORDS: Partial<Record<Filter, string>> = {
  spread: "Its topology spread constraints",
  "pod-affinity": "Pod affinity or anti-affinity rules",
};

function spread(it: Case, filter: Filter): Why {
  const t = tenseOf(it.scene, it.period);
  const summary =
    filter === "port"
      ? `A host port that it asks for ${t("is", "was")} taken on the nodes that it ${t("can", "could")} use.`
      : `${SPREAD_WORDS[filter]} ${t("keep", "kept")} it off the nodes that ${t("have", "had")} room.`;
  return { code: "spread", side: "unknown", summary, by: [], detail: { rule: filter } };
}

/** A node gives only the first reason that it meets, and these come last: they are those of nodes that had room. */
function beyondRoom(it: Case): Why | undefined {
  const { scene, period, pod, rejection } = it;
  const [device] = objectionsOf(rejection, "missing-device-class", "device");
  if (device) return deviceCause(scene, period, pod.facts, device);
  const [rule] = objectionsOf(rejection, "pod-affinity", "spread");
  if (rule) return spread(it, rule.filter);
  const [volume] = [...objectionsOf(rejection, "missing-claim", "volume"), ...objectionsOf(rejection, "volume-zone")];
  return volume && volumeCause(scene, period, pod.facts, volume);
}

/** What the Nodes say, where it agrees with the scheduler: a dump may show them as they were later. */
function byNodes(it: Case): Why | undefined {
  const { scene, period, pod, rejection, findings } = it;
  const t = tenseOf(scene, period);
  const placement = pod.facts.head?.placement;
  const room = findings[0]?.room;
  if (!room || room.free) return undefined;
  const isControlPlane = room.tainted?.every(({ taint }) => isControlPlaneTaint(taint));
  if (room.cordoned?.length && has(it, "cordon")) return cordoned(t, room.cordoned);
  if (room.tainted?.length && has(it, "taint") && !(isControlPlane && has(it, "resource")))
    return tainted(t, rejection, room.tainted);
  if (!hasNodes(it)) return undefined;
  if (room.largest) return tooBig(t, sideOfMisfit(it), placement, rejection, room.largest);
  const isUnmatched = !room.cordoned?.length && !room.tainted?.length && selectorsOf(placement ?? {}).length > 0;
  const didNodeMatch = has(it, "resource") && !rejection.checksRoomFirst;
  return isUnmatched && !didNodeMatch ? noMatchingNode(t, sideOfMisfit(it), placement) : undefined;
}

function byShortage(it: Case): Why | undefined {
  const { scene, period, pod, rejection, findings } = it;
  const hasUsable = findings.some(({ room }) => room?.free);
  // Since 1.32 the scheduler sees no help in preemption where a pod is larger than the node.
  if (rejection.isHopeless && !hasUsable) {
    const hidesNodes =
      has(it, "cordon") || objectionsOf(rejection, "taint").some(({ subject }) => !isControlPlaneTaint(subject));
    return hidesNodes
      ? undefined
      : tooBig(tenseOf(scene, period), sideOfMisfit(it), pod.facts.head?.placement, rejection);
  }
  const mayMatchNone = rejection.checksRoomFirst && has(it, "selector", "taint", "cordon") && !hasUsable;
  return mayMatchNone ? undefined : shortOfRoom(scene, period, rejection, findings);
}

/** The scheduler had said that none of these nodes matches. One that is tainted or cordoned since is still one of them. */
function matchedNoneBefore({ pod, period, rejection }: Case): boolean {
  const earlier = pod.facts.history.filter(({ firstSeenMs = Infinity }) => firstSeenMs < period.toMs);
  const told = happenings(pod.facts, "reject").filter(({ atMs }) => atMs < period.toMs);
  return [...earlier, ...told].some(({ message }) => {
    const { nodes, objections = [] } = rejectionIn(message) ?? {};
    return (
      nodes === rejection.nodes && objections.length > 0 && objections.every(({ filter }) => filter === "selector")
    );
  });
}

/** Every node was closed to the pod. Taints and cordons are tested before labels, so they may be those of any node. */
function byClosure(it: Case): Why | undefined {
  const { scene, period, pod, rejection, findings } = it;
  const t = tenseOf(scene, period);
  const isTainted = objectionsOf(rejection, "taint").some(({ subject }) => !isControlPlaneTaint(subject));
  const isCordoned = has(it, "cordon");
  const isUnmatched = (!isTainted && !isCordoned) || (!hasNodes(it) && matchedNoneBefore(it));
  if (has(it, "selector") && isUnmatched) return noMatchingNode(t, sideOfMisfit(it), pod.facts.head?.placement);
  const matchesSome = !has(it, "selector") || (hasNodes(it) && findings[0]?.room?.free !== undefined);
  if (!matchesSome || (isTainted && isCordoned)) return undefined;
  return isCordoned ? cordoned(t, []) : has(it, "taint") ? tainted(t, rejection) : undefined;
}

function causeOf(it: Case): Why | undefined {
  if (has(it, "other")) return undefined;
  if (has(it, "queue"))
    return queueCauseAt(it.scene, it.period, {
      is: "quota",
      resource: objectionsOf(it.rejection, "queue")[0]?.subject,
    });
  // The full nodes may be just those that can reach its volume, or none of them.
  if (has(it, "volume-zone") && has(it, "resource")) return undefined;
  const why = beyondRoom(it) ?? (has(it, "port") && !has(it, "resource") ? spread(it, "port") : byNodes(it));
  return why ?? (has(it, "resource") ? byShortage(it) : byClosure(it));
}

/** The scheduler hears of a change a moment after it is dated, so a change in the nodes that brief is none. */
function withoutSlivers(parts: Period[]): (Period & { sampledAtMs: number })[] {
  const lasting = parts.filter(({ fromMs, toMs }) => toMs - fromMs > REACTION_MS_MAX);
  const whole = { fromMs: parts[0]?.fromMs ?? 0, toMs: parts.at(-1)?.toMs ?? 0 };
  return cutAt(whole, lasting.length ? lasting : parts.slice(0, 1)).map(({ fromMs, toMs, entry }) => ({
    fromMs,
    toMs,
    sampledAtMs: entry.fromMs,
  }));
}

/** How the nodes stood at an instant, with the latest figures of that state up to `untilMs`. */
function roomIn(survey: Survey | undefined, atMs: number, untilMs: number): Room | undefined {
  const rooms = survey?.nodes ? survey.rooms : [];
  const at = (ms: number) => rooms[Math.max(0, bisect(rooms, ({ fromMs }) => fromMs > ms) - 1)];
  const last = at(untilMs);
  return last?.scattered && at(atMs)?.scattered ? last : at(atMs);
}

/** Why the scheduler refused a pod, during one wording of its refusal. */
export function whyUnschedulable(scene: Scene, part: Span, pod: PodLife): Explained[] {
  const rejection = rejectionIn(part.message);
  if (!rejection?.objections.length) return [part];
  const surveyed = demandsOf(pod.facts.head?.placement, rejection).map((demand) => ({
    demand,
    survey: surveyFor(scene, demand, part),
  }));
  const changes = surveyed.flatMap(({ survey }) => survey?.rooms ?? []).sort((a, b) => a.fromMs - b.fromMs);
  return withoutSlivers(changes.length ? cutAt(part, changes) : [part]).map(({ sampledAtMs, ...period }) => {
    const findings = surveyed.map(({ demand, survey }) => ({
      demand,
      survey,
      room: roomIn(survey, sampledAtMs, isCurrent(scene, period) ? period.toMs : period.toMs - 1),
    }));
    return { ...period, why: causeOf({ scene, period, pod, rejection, findings }) };
  });
}

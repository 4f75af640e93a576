// Why a pod that had a node did not run.
import { type Obstacle, obstacleIn } from "../../context/messages/kubelet.ts";
import { groupBy } from "../../model/collections.ts";
import type { PodFacts } from "../../model/facts.ts";
import type { Period } from "../../model/ledger.ts";
import { REACTION_MS_MAX } from "../../model/limits.ts";
import { DEFAULT_SCHEDULER } from "../../model/pod.ts";
import { lengthOf, type Span } from "../../model/spans.ts";
import { earliest } from "../../model/time.ts";
import type { PodLife } from "../pods/pod-life.ts";
import { happenings } from "../tree.ts";
import { missingTemplate, volumeClaimsNamed } from "./claims.ts";
import { type Explained, nodesNamed, type Scene, tenseOf, type Why } from "./why.ts";

type Image = Extract<Obstacle, { is: "image" }>;

const nodeOf = ({ node }: PodLife): string => (node ? `Its node, ${node},` : "Its node");

/** A back-off names only the image, and the failure before it what was wrong. */
function imageFault(pod: PodFacts, { toMs }: Period): Omit<Image, "is"> {
  const said = pod.history.flatMap(({ snapshot, message, firstSeenMs = 0 }) =>
    snapshot.stuck && firstSeenMs <= toMs ? message : [],
  );
  const told = happenings(pod, "stick").flatMap(({ atMs, message }) => (atMs <= toMs ? message : []));
  const images = [...told, ...said].map(obstacleIn).filter((obstacle) => obstacle?.is === "image");
  return { image: images.findLast(({ image }) => image)?.image, fault: images.findLast(({ fault }) => fault)?.fault };
}

function imageCause(scene: Scene, part: Span, pod: PodLife): Why {
  const t = tenseOf(scene, part);
  const { image, fault } = imageFault(pod.facts, part);
  const subject = image ? `The image ${image}` : "An image";
  const cannot = `${subject} ${t("cannot", "could not")} be pulled`;
  const summary = {
    absent: `${cannot}: it ${t("does", "did")} not exist.`,
    denied: `${cannot}: the registry ${t("denies", "denied")} access, or ${t("has", "had")} no such repository.`,
    invalid: `${cannot}: that is no valid name.`,
    throttled: `${cannot}: pulls ${t("are", "were")} being throttled.`,
    unknown: `${cannot}.`,
  }[fault ?? "unknown"];
  const side = fault && fault !== "throttled" ? "workload" : "unknown";
  return { code: "image", side, summary, by: [], detail: { image, rule: fault ?? "failed", pod: pod.facts.name } };
}

export function whyStuck(scene: Scene, part: Span, pod: PodLife): Why | undefined {
  if (part.reason === "ImagePull") return imageCause(scene, part, pod);
  const t = tenseOf(scene, part);
  // The kubelet also reports, every two minutes, only that the mounts have timed out.
  const earlier = happenings(pod.facts, "stick")
    .filter(({ atMs }) => atMs < part.toMs)
    .map(({ message }) => obstacleIn(message));
  const said = obstacleIn(part.message);
  const isVague = !said || part.message?.includes("timed out waiting") || part.message?.startsWith("Unable to");
  const obstacle = (isVague ? earlier.findLast((other) => other?.is.startsWith("missing")) : undefined) ?? said;
  const config = { code: "config", side: "workload", by: [], detail: { pod: pod.facts.name } } satisfies Partial<Why>;
  if (obstacle?.is === "missing") {
    const { kind, name, key } = obstacle;
    const summary = `The ${kind} ${name} ${key ? `${t("has", "had")} no key ${key}` : `${t("does", "did")} not exist`}.`;
    return { ...config, summary, by: [{ kind, namespace: scene.namespace, name }], detail: { key } };
  }
  if (obstacle?.is === "missing-key")
    return { ...config, summary: `A ConfigMap or Secret that it mounts ${t("has", "had")} no key ${obstacle.key}.` };
  if (part.reason !== "VolumeMount") return undefined;
  const { volume, isAttachedElsewhere } =
    obstacle?.is === "volume" ? obstacle : { volume: undefined, isAttachedElsewhere: false };
  const fault = isAttachedElsewhere
    ? `${t("is", "was")} still attached to another node`
    : `${t("cannot", "could not")} be attached or mounted${pod.node ? ` on ${pod.node}` : ""}`;
  const by = [...volumeClaimsNamed(scene, pod.facts.head?.placement?.volumeClaims ?? []), ...nodesNamed([pod.node])];
  return {
    code: "volume",
    side: "cluster",
    summary: `${volume ? `The volume ${volume}` : "A volume"} ${fault}.`,
    by,
    detail: { pod: pod.facts.name },
  };
}

export function whySetupFailed(scene: Scene, part: Span, pod: PodLife): Why {
  const cannot = tenseOf(scene, part)("cannot", "could not");
  const obstacle = obstacleIn(part.message);
  const by = nodesNamed([pod.node]);
  if (obstacle?.is === "device") {
    const summary = `${nodeOf(pod)} ${cannot} prepare its devices${obstacle.driver ? ` (driver ${obstacle.driver})` : ""}.`;
    return {
      code: "device-claim",
      side: "cluster",
      summary,
      by,
      detail: { driver: obstacle.driver, pod: pod.facts.name },
    };
  }
  const fault = obstacle?.is === "sandbox" && obstacle.fault ? `: ${obstacle.fault}` : "";
  return {
    code: "node-setup",
    side: "cluster",
    summary: `${nodeOf(pod)} ${cannot} create the pod's sandbox${fault}.`,
    by,
    detail: { pod: pod.facts.name },
  };
}

export function whyNodeLost(scene: Scene, part: Span, pod: PodLife): Why {
  const isDeleted = scene.neighbours.hosts?.some(
    ({ name, goneAtMs = Infinity }) => name === pod.node && goneAtMs <= part.fromMs,
  );
  const fate = isDeleted ? "was deleted" : `${tenseOf(scene, part)("is", "was")} lost`;
  return {
    code: "node-lost",
    side: "cluster",
    summary: `${nodeOf(pod)} ${fate} with its pod still bound to it.`,
    by: nodesNamed([pod.node]),
  };
}

export function whyNotScheduled(scene: Scene, part: Span, pod: PodLife): Why {
  const scheduler = pod.facts.head?.placement?.scheduler ?? DEFAULT_SCHEDULER;
  const summary = `No scheduler ${tenseOf(scene, part)("has answered", "answered")}: its pods ask for ${scheduler}.`;
  return (
    missingTemplate(scene, part, pod.facts) ?? {
      code: "no-scheduler",
      side: "unknown",
      summary,
      by: [],
      detail: { scheduler },
    }
  );
}

function pulls(scene: Scene, { facts, ranAtMs }: PodLife, within: Period): Explained[] {
  const events = happenings(facts, "explain").filter((event) => "topic" in event && /^pull/.test(event.topic));
  const startsMs = facts.history.flatMap(({ snapshot }) => snapshot.runs?.map((run) => run.startedAtMs) ?? []);
  return events.flatMap((event, index) => {
    if (!("topic" in event) || event.topic !== "pulling") return [];
    // Events get dropped, but no container starts before its image is there.
    const startedAtMs = earliest([ranAtMs, ...startsMs].filter((atMs = 0) => atMs >= event.atMs));
    const period = {
      fromMs: event.atMs,
      toMs: earliest([events[index + 1]?.atMs, startedAtMs, within.toMs]) ?? Infinity,
    };
    const { image } = (obstacleIn(event.message) ?? {}) as Partial<Image>;
    const summary = `${image ? `The image ${image}` : "An image"} ${tenseOf(scene, period)("is", "was")} being pulled.`;
    return { ...period, why: { code: "image", side: "unknown", summary, by: [], detail: { image } } };
  });
}

function initRuns(scene: Scene, { facts }: PodLife, within: Period): Explained[] {
  const runs = facts.history.flatMap(
    ({ snapshot }) => snapshot.runs?.filter(({ init, sidecar }) => init && !sidecar) ?? [],
  );
  return [...groupBy(runs, (run) => `${run.container} ${run.startedAtMs}`).values()].flatMap((sightings) => {
    const { container, startedAtMs: fromMs } = sightings[0] ?? {};
    if (fromMs === undefined) return [];
    const period = { fromMs, toMs: earliest([within.toMs, ...sightings.map((run) => run.finishedAtMs)]) ?? Infinity };
    const summary = `The init container ${container} ${tenseOf(scene, period)("is", "was")} still running.`;
    return {
      ...period,
      why: { code: "init", side: "workload", summary, by: [], detail: { container, pod: facts.name } },
    };
  });
}

/** The pulls and init containers that took a noticeable part of a start. */
export function whyStarting(scene: Scene, part: Span, pod: PodLife): Explained[] {
  const parts: Explained[] = [];
  let fromMs = part.fromMs;
  for (const step of [...pulls(scene, pod, part), ...initRuns(scene, pod, part)].sort((a, b) => a.fromMs - b.fromMs)) {
    const period = { fromMs: Math.max(fromMs, step.fromMs), toMs: step.toMs };
    if (lengthOf(period) <= REACTION_MS_MAX) continue;
    if (period.fromMs > fromMs) parts.push({ fromMs, toMs: period.fromMs });
    parts.push({ ...period, why: step.why });
    fromMs = period.toMs;
  }
  return fromMs < part.toMs ? [...parts, { fromMs, toMs: part.toMs }] : parts;
}

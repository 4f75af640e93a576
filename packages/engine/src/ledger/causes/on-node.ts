// Why a pod that had a node did not run.

import { volumeClaim } from "../../context/claims.ts";
import { type Obstacle, obstacleIn } from "../../context/messages/kubelet.ts";
import { snapshotAt } from "../../context/spells.ts";
import type { Period } from "../../model/ledger.ts";
import { hostsNamed } from "../../model/neighbours.ts";
import { DEFAULT_SCHEDULER } from "../../model/pod.ts";
import type { Span } from "../../model/spans.ts";
import { bisect } from "../../model/time.ts";
import type { PodLife } from "../pods/pod-life.ts";
import { happenings } from "../tree.ts";
import { awaitedVolume, missingTemplate, volumeClaimsNamed } from "./claims.ts";
import { oncePerPod } from "./per-pod.ts";
import { nodesNamed, type Scene, tenseOf, type Why } from "./why.ts";

type Image = Extract<Obstacle, { is: "image" }>;

const nodeOf = ({ node }: PodLife): string => (node ? `Its node, ${node},` : "Its node");

/** What was last said of each matter, from an instant on. */
interface Known extends Omit<Image, "is"> {
  atMs: number;
  missing?: Obstacle | undefined;
}

function knownAfterEach(sayings: { atMs: number; message?: string | undefined }[]): Known[] {
  let known: Known = { atMs: 0 };
  return sayings.map(({ atMs, message }) => {
    const obstacle = obstacleIn(message);
    const { image, fault } = obstacle?.is === "image" ? obstacle : known;
    const missing = obstacle?.is.startsWith("missing") ? obstacle : known.missing;
    known = { atMs, image: image || known.image, fault: fault ?? known.fault, missing };
    return known;
  });
}

const obstaclesOf = oncePerPod(({ facts }) => {
  const inStatus = facts.history.flatMap(({ snapshot, message, firstSeenMs: atMs = 0 }) =>
    snapshot.stuck ? { atMs, message } : [],
  );
  return {
    told: knownAfterEach(happenings(facts, "stick")),
    said: knownAfterEach(inStatus.sort((a, b) => a.atMs - b.atMs)),
  };
});

const knownAt = (all: Known[], ms: number): Known | undefined => all[bisect(all, ({ atMs }) => atMs > ms) - 1];

/** A back-off names only the image, and the failure before it what was wrong. */
function imageFault(pod: PodLife, { toMs }: Period): Omit<Image, "is"> {
  const told = knownAt(obstaclesOf(pod).told, toMs);
  const said = knownAt(obstaclesOf(pod).said, toMs);
  return { image: said?.image ?? told?.image, fault: said?.fault ?? told?.fault };
}

function imageCause(scene: Scene, part: Span, pod: PodLife): Why {
  const t = tenseOf(scene, part);
  const { image, fault } = imageFault(pod, part);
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
  const missing = knownAt(obstaclesOf(pod).told, part.toMs - 1)?.missing;
  const said = obstacleIn(part.message);
  const isVague = !said || part.message?.includes("timed out waiting") || part.message?.startsWith("Unable to");
  const obstacle = (isVague ? missing : undefined) ?? said;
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
  const isDeleted = hostsNamed(scene.neighbours, pod.node).some(({ goneAtMs = Infinity }) => goneAtMs <= part.fromMs);
  const fate = isDeleted ? "was deleted" : `${tenseOf(scene, part)("is", "was")} lost`;
  return {
    code: "node-lost",
    side: "cluster",
    summary: `${nodeOf(pod)} ${fate} with its pod still bound to it.`,
    by: nodesNamed([pod.node]),
  };
}

export function whyNotScheduled(scene: Scene, part: Span, pod: PodLife): Why | undefined {
  const { scheduler = DEFAULT_SCHEDULER, volumeClaims = [] } = pod.facts.head?.placement ?? {};
  const isDefault = scheduler === DEFAULT_SCHEDULER;
  const other = missingTemplate(scene, part, pod.facts) ?? (isDefault ? awaitedVolume(scene, part, pod) : undefined);
  // The default scheduler is seldom away, so a claim that the input lacks is as likely a reason for its silence.
  const isSeenBound = (name: string) => snapshotAt(volumeClaim, scene.neighbours.context, part.fromMs, name)?.isBound;
  if (other || (isDefault && !volumeClaims.every(isSeenBound))) return other;
  const summary = `No scheduler ${tenseOf(scene, part)("has answered", "answered")} to the name ${scheduler}, which its pods ask for.`;
  return { code: "no-scheduler", side: "unknown", summary, by: [], detail: { scheduler } };
}

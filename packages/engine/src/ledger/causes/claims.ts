// Why a pod's volumes or devices kept it from a node.

import { deviceClaim, deviceResource, volumeClaim } from "../../context/claims.ts";
import { demandFor } from "../../context/demand.ts";
import { obstacleIn } from "../../context/messages/kubelet.ts";
import type { Objection } from "../../context/messages/scheduler.ts";
import { snapshotAt } from "../../context/spells.ts";
import type { Culprit } from "../../model/causes.ts";
import type { PodFacts } from "../../model/facts.ts";
import type { Period } from "../../model/ledger.ts";
import { listed } from "../../model/words.ts";
import type { PodLife } from "../pods/pod-life.ts";
import { happenings } from "../tree.ts";
import { holdersIn, holdingIn, surveyFor } from "./holders.ts";
import { clusterObject, type Scene, tenseOf, type Why } from "./why.ts";

export const volumeClaimsNamed = ({ namespace }: Scene, names: string[]): Culprit[] =>
  names.map((name) => ({ kind: volumeClaim.kind, namespace, name }));

export function volumeCause(
  scene: Scene,
  period: Period,
  pod: PodFacts | undefined,
  { filter, subject, words }: Objection,
): Why {
  const t = tenseOf(scene, period);
  if (filter === "missing-claim" && subject) {
    const summary = `The PersistentVolumeClaim ${subject} ${t("does", "did")} not exist.`;
    return { code: "volume", side: "workload", summary, by: volumeClaimsNamed(scene, [subject]) };
  }
  const all = subject ? [subject] : (pod?.head?.placement?.volumeClaims ?? []);
  const stateOf = (name: string) => snapshotAt(volumeClaim, scene.neighbours.context, period.fromMs, name);
  const isUnbound = /unbound|available persistent volumes/.test(words);
  const unbound = isUnbound ? all.filter((name) => !stateOf(name)?.isBound) : [];
  const names = unbound.length ? unbound : all;
  const claim =
    names.length === 1 ? `its claim ${names[0]}` : `one of its claims${names.length ? ` (${listed(names)})` : ""}`;
  const storageClass = names.length === 1 ? stateOf(names[0] as string)?.storageClass : undefined;
  const summary = isUnbound
    ? `No volume ${t("is", "was")} bound to ${claim}${storageClass ? `, of storage class ${storageClass}` : ""}.`
    : filter === "volume-zone"
      ? `The volume of ${claim} ${t("lies", "lay")} where no node ${t("can", "could")} take the pod.`
      : `The scheduler ${t("cannot", "could not")} use ${claim}: ${words}.`;
  return { code: "volume", side: "cluster", summary, by: volumeClaimsNamed(scene, names) };
}

/** A scheduler that has chosen a node says nothing while a volume is made there, for up to ten minutes at a time. */
export function awaitedVolume(
  scene: Scene,
  period: Period,
  { facts, placedAtMs = Infinity }: PodLife,
): Why | undefined {
  const isUnbound = (name: string) =>
    snapshotAt(volumeClaim, scene.neighbours.context, period.fromMs, name)?.isBound === false;
  const subject = placedAtMs >= period.toMs ? facts.head?.placement?.volumeClaims?.find(isUnbound) : undefined;
  return subject ? volumeCause(scene, period, facts, { filter: "volume", subject, words: "unbound" }) : undefined;
}

/** The controller could not make the pod's claim, so the scheduler never looks at the pod. */
export function missingTemplate(scene: Scene, period: Period, pod: PodFacts | undefined): Why | undefined {
  const told = (pod ? happenings(pod, "explain") : []).findLast(
    (event) => "topic" in event && event.topic === "claim" && event.atMs < period.toMs,
  );
  if (!told) return undefined;
  const t = tenseOf(scene, period);
  const obstacle = obstacleIn(told.message);
  if (obstacle?.is !== "missing-template") {
    return {
      code: "device-claim",
      side: "cluster",
      summary: `Its ResourceClaim ${t("cannot", "could not")} be made.`,
      by: [],
    };
  }
  const summary = `The ResourceClaimTemplate ${obstacle.name} ${t("does", "did")} not exist.`;
  return {
    code: "device-claim",
    side: "workload",
    summary,
    by: [{ kind: "ResourceClaimTemplate", namespace: scene.namespace, name: obstacle.name }],
  };
}

export function deviceCause(
  scene: Scene,
  period: Period,
  pod: PodFacts | undefined,
  { filter, subject, words }: Objection,
): Why {
  const t = tenseOf(scene, period);
  if (filter === "missing-device-class" && subject) {
    const summary = `The DeviceClass ${subject} ${t("does", "did")} not exist.`;
    return { code: "device-claim", side: "workload", summary, by: [clusterObject("DeviceClass", subject)] };
  }
  const names = pod?.head?.placement?.deviceClaims ?? [];
  const claims = names.map((name) => ({ kind: deviceClaim.kind, namespace: scene.namespace, name }));
  if (/not created yet|to create the resourceclaim|could not find|not found/.test(words)) {
    const summary = `Its ResourceClaim ${subject ? `${subject} ` : ""}${t("does", "did")} not exist.`;
    return missingTemplate(scene, period, pod) ?? { code: "device-claim", side: "cluster", summary, by: claims };
  }
  const classes = [
    ...new Set(
      names.flatMap((name) =>
        Object.keys(snapshotAt(deviceClaim, scene.neighbours.context, period.toMs, name)?.asked ?? {}),
      ),
    ),
  ];
  const surveys = classes.map((name) => surveyFor(scene, demandFor(deviceResource(name)), period));
  const driver = surveys.flatMap((survey) => holdingIn(scene, survey, period))[0]?.driver;
  const what = classes.length ? `device of class ${classes.join(" or ")}` : "device";
  return {
    code: "device-claim",
    side: "cluster",
    summary: `No ${what}${driver ? ` (driver ${driver})` : ""} ${t("can", "could")} be allocated to its claim.`,
    by: [...surveys.flatMap((survey) => holdersIn(scene, survey, period)), ...claims],
    detail: { driver },
  };
}

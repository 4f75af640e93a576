import { demandFor, quotaResourceOf } from "../../context/demand.ts";
import { type Refusal, refusalIn } from "../../context/messages/refusal.ts";
import { resourceQuota } from "../../context/quota.ts";
import { snapshotAt } from "../../context/spells.ts";
import type { Culprit } from "../../model/causes.ts";
import type { Span } from "../../model/spans.ts";
import { holdersIn, surveyFor } from "./holders.ts";
import { clusterObject, type Scene, type Tense, tenseOf, type Why } from "./why.ts";

function quotaCause(scene: Scene, part: Span, refusal: Extract<Refusal, { quota: string }>): Why {
  const t = tenseOf(scene, part);
  const quota = { kind: resourceQuota.kind, namespace: scene.namespace, name: refusal.quota };
  const why = { code: "quota", side: "cluster", by: [quota] } satisfies Partial<Why>;
  if (refusal.by !== "quota") {
    const rule =
      refusal.by === "quota-rule"
        ? `${t("admits", "admitted")} only pods that set ${refusal.resources}`
        : `${t("refuses", "refused")} its pods`;
    return { ...why, summary: `The ResourceQuota ${quota.name} ${rule}.`, detail: { rule: refusal.resources } };
  }
  const { resource, requested, used, limited } = refusal;
  // A quota with scopes counts only some of a namespace's pods, and the refusal does not say that it has any.
  const countsAll = snapshotAt(resourceQuota, scene.neighbours.context, part.toMs, quota.name)?.isScoped === false;
  const survey = countsAll ? surveyFor(scene, demandFor(quotaResourceOf(resource), scene.namespace), part) : undefined;
  const summary = `The ResourceQuota ${quota.name} limits ${resource} to ${limited}, with ${used} in use, and a pod ${t("asks", "asked")} for ${requested}.`;
  return { ...why, summary, by: [...holdersIn(scene, survey, part), quota], detail: { resource } };
}

function wordsFor(
  refusal: Exclude<Refusal, { quota: string }>,
  t: Tense,
  namespace: string,
): [summary: string, culprit?: Culprit] {
  const refuses = `${t("refuses", "refused")} its pods`;
  const isMissing = `${t("does", "did")} not exist, so the API server ${refuses}`;
  switch (refusal.by) {
    case "pod-security":
      return [
        `PodSecurity ${refuses}, which violate the namespace's level, ${refusal.level}.`,
        clusterObject("Namespace", namespace),
      ];
    case "webhook":
      return [`The admission webhook ${refusal.name} ${refuses}.`, clusterObject("Webhook", refusal.name)];
    case "webhook-down":
      return [
        `The admission webhook ${refusal.name} ${t("does", "did")} not answer, so the API server ${refuses}.`,
        clusterObject("Webhook", refusal.name),
      ];
    case "policy":
      return [
        `The ValidatingAdmissionPolicy ${refusal.name} ${refuses}.`,
        clusterObject("ValidatingAdmissionPolicy", refusal.name),
      ];
    case "service-account":
      return [
        `The ServiceAccount ${refusal.name} ${isMissing}.`,
        { kind: "ServiceAccount", namespace, name: refusal.name },
      ];
    case "priority-class":
      return [`The PriorityClass ${refusal.name} ${isMissing}.`, clusterObject("PriorityClass", refusal.name)];
    case "runtime-class":
      return [`The RuntimeClass ${refusal.name} ${isMissing}.`, clusterObject("RuntimeClass", refusal.name)];
    case "limit-range":
      return [`A LimitRange ${refuses}, whose resources lie outside its bounds.`];
    case "security-context-constraint":
      return [`No SecurityContextConstraints ${t("admit", "admitted")} its pods.`];
    case "terminating":
      return [`Its namespace ${t("is", "was")} being deleted.`, clusterObject("Namespace", namespace)];
    case "invalid":
      return [`The API server ${refuses} as invalid.`];
  }
}

/** Why the API server would not create a pod. */
export function whyRefused(scene: Scene, part: Span): Why | undefined {
  const refusal = refusalIn(part.message);
  if (!refusal) return undefined;
  if ("quota" in refusal) return quotaCause(scene, part, refusal);
  const [summary, culprit] = wordsFor(refusal, tenseOf(scene, part), scene.namespace);
  const side = refusal.by === "webhook-down" ? "cluster" : refusal.by === "terminating" ? "unknown" : "workload";
  return { code: "refused", side, summary, by: culprit ? [culprit] : [], detail: { rule: refusal.by } };
}

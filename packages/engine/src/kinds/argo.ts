import type { Shaped } from "../model/shape.ts";
import { ACTIVE_DEADLINE, type Deadline, type Hold, type ReportedState } from "../model/status.ts";
import { instant } from "../model/time.ts";
import { defineKind } from "./adapter.ts";
import { isLockMessage, NODE, type Node, podsIn, restateStepMessage, templateOf, waitOf } from "./argo-nodes.ts";
import { activeDeadline, limitIn } from "./common.ts";
import { argoControls } from "./controls/index.ts";

const WORKFLOW = "workflows.argoproj.io/workflow";
const POD_NAME_FORMAT = "workflows.argoproj.io/pod-name-format";
const HASH = /-(\d+)$/;
const TEMPLATE = { name: "string", timeout: "string", pendingTimeout: "string" } as const;
const SPEC = { activeDeadlineSeconds: "number", templates: [TEMPLATE] } as const;

/** The timeout of the step that it struck last, or else of the waiting step that it will strike first. */
function stepTimeoutOf(nodes: Node[], templates: Shaped<typeof TEMPLATE>[]): Deadline | undefined {
  const limits = new Map(
    templates.map(({ name, timeout, pendingTimeout }) => [name, limitIn(pendingTimeout ?? timeout)]),
  );
  const deadlines = nodes.flatMap((node) => {
    // The controller tests it only while the step is pending. After that it is the pod's own deadline.
    const hasStruck = node.message === "timeout";
    if (node.type !== "Pod" || !(hasStruck || node.phase === "Pending")) return [];
    const limitSeconds = limits.get(templateOf(node));
    const startMs = instant(node.startedAt);
    if (limitSeconds === undefined || startMs === undefined) return [];
    const dueAtMs = startMs + limitSeconds * 1000;
    const name = `timeout of step ${templateOf(node)}`;
    const deadline = { name, limitSeconds, startMs, ranOutAtMs: hasStruck ? dueAtMs : undefined, partial: true };
    return { deadline, order: hasStruck ? -dueAtMs : dueAtMs };
  });
  return deadlines.sort((a, b) => a.order - b.order)[0]?.deadline;
}

/** Pending is the wait for a lock, or for the controller's limit on workflows at once. */
function holdOf(suspend: boolean | undefined, phase: string, message?: string, sinceMs?: number): Hold | undefined {
  if (suspend) return { state: "suspended" };
  return phase === "Pending"
    ? { state: "queued", reason: isLockMessage(message) ? "Lock" : phase, sinceMs }
    : undefined;
}

function reportedIn(nodes: Node[]): ReportedState[] {
  const waits = nodes.flatMap((node) => waitOf(node) ?? []);
  const runs = nodes.some(({ type, phase }) => type === "Pod" && phase === "Running");
  return runs ? [...waits, { state: "running" }] : waits;
}

export const argoWorkflow = defineKind({
  group: "argoproj.io",
  kind: "Workflow",
  plural: "workflows",
  controls: argoControls,
  hasSteps: true,
  childrenStandAlone: true,
  holdSparesPods: true,
  reruns: true,
  setsPodDeadlines: true,
  keepKeys: [WORKFLOW, POD_NAME_FORMAT],
  packed: { field: "compressedNodes", into: "nodes" },
  keep: {
    spec: { ...SPEC, suspend: "boolean" },
    status: {
      phase: "string",
      message: restateStepMessage,
      startedAt: "string",
      finishedAt: "string",
      nodes: { "*": NODE },
      storedTemplates: { "*": TEMPLATE },
      storedWorkflowTemplateSpec: SPEC,
    },
  },

  // Beside `main` there are only Argo's own container and the step's sidecars. A container set may have no `main`.
  helperContainers: (names) =>
    names.includes("main") ? names.filter((name) => name !== "main") : ["wait", "supervisor"],

  read({ spec = {}, status = {} }) {
    const { phase = "", message, storedWorkflowTemplateSpec: stored } = status;
    const nodes = Object.values(status.nodes ?? {});
    const limitSeconds = spec.activeDeadlineSeconds ?? stored?.activeDeadlineSeconds;
    const startMs = instant(status.startedAt);
    const atMs = instant(status.finishedAt);
    const templates = [
      ...Object.values(status.storedTemplates ?? {}),
      ...(stored?.templates ?? []),
      ...(spec.templates ?? []),
    ];
    const stepTimeout = stepTimeoutOf(nodes, templates);

    const result = phase === "Succeeded" ? "succeeded" : phase === "Failed" || phase === "Error" ? "failed" : undefined;
    // An exit handler may run past the deadline, so a late end alone does not prove a kill.
    const isLate = (atMs ?? 0) >= (startMs ?? Infinity) + (limitSeconds ?? Infinity) * 1000;
    const wasStopped = message?.startsWith("Stopped");
    const killedByStep = stepTimeout?.ranOutAtMs === undefined ? undefined : stepTimeout.name;
    const killedBy =
      result !== "failed" || wasStopped ? undefined : (killedByStep ?? (isLate ? ACTIVE_DEADLINE : undefined));
    const hold = result ? undefined : holdOf(spec.suspend, phase, message, startMs);
    return {
      fresh: phase === "",
      hold,
      message: hold?.state === "queued" ? message : undefined,
      outcome: result && { result, reason: phase, atMs, killedBy, killedByGuess: killedBy === ACTIVE_DEADLINE },
      // It counts on while the workflow is suspended.
      deadlines: [...(activeDeadline(limitSeconds, startMs) ?? []), ...(stepTimeout ? [stepTimeout] : [])],
      reported: reportedIn(nodes),
      startedAtMs: startMs,
    };
  },

  // A node's ID is WORKFLOW-HASH. That was its pod's name too, until the template's was put before the hash.
  reportedPods: ({ metadata: { annotations }, status }) =>
    podsIn(status?.nodes ?? {}, (id, node) =>
      annotations?.[POD_NAME_FORMAT] === "v2" ? id.replace(HASH, `-${templateOf(node)}-$1`) : id,
    ),

  podKeyOf: (name) => HASH.exec(name)?.[1] ?? name,

  slotOf({ name, labels }) {
    const stem = name.replace(HASH, "");
    const prefix = `${labels[WORKFLOW]}-`;
    return { role: stem.startsWith(prefix) ? stem.slice(prefix.length) : "main" };
  },

  signalOf: (reason) =>
    reason === "WorkflowSucceeded" ? { did: "end", outcome: { result: "succeeded", reason: "Succeeded" } } : undefined,
});

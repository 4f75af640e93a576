// A workflow's status.nodes: one entry for each step, retry and group of steps.
import { restateRefusal } from "../context/messages/refusal.ts";
import { restateRejection } from "../context/messages/stored.ts";
import type { Shaped } from "../model/shape.ts";
import type { ReportedPod, ReportedState } from "../model/status.ts";
import { instant } from "../model/time.ts";
import { refusedSince } from "./common.ts";

const LOCK =
  /^Waiting for [\w.-]+\/(?:Mutex|ConfigMap|Database)\/[\w./-]+ lock(?: \([\w./-]+\))?\. Lock status: -?\d+\/\d+$/;
const FIXED =
  /^(timeout|Step exceeded its deadline|pod deleted|Backoff for [\w ]{1,40}|Stopped with strategy '\w+'|Pod was active on the node longer than the specified deadline|Workflow processing has been postponed because too many workflows are already running)$/;
const UNSCHEDULABLE = "Unschedulable: ";

/** A step's message can hold its termination message or its arguments, so only known forms and an exit code stay. */
export function restateStepMessage(message: string): string | undefined {
  if (LOCK.test(message) || FIXED.test(message)) return message;
  if (message.startsWith(UNSCHEDULABLE))
    return UNSCHEDULABLE + (restateRejection(message.slice(UNSCHEDULABLE.length)) ?? "");
  const exitCode = /exit code (\d{1,3})\b/.exec(message)?.[1];
  if (exitCode) return `${message.includes("OOMKilled") ? "OOMKilled" : "Error"} (exit code ${exitCode})`;
  return restateRefusal(message);
}

// A node's name and display name are left out: they hold the items that a loop runs over.
export const NODE = {
  type: "string",
  phase: "string",
  templateName: "string",
  templateRef: { template: "string" },
  startedAt: "string",
  finishedAt: "string",
  hostNodeName: "string",
  children: ["string"],
  message: restateStepMessage,
  outputs: { exitCode: "string" },
  memoizationStatus: { hit: "boolean" },
  synchronizationStatus: { waiting: "string" },
} as const;

export type Node = Shaped<typeof NODE>;

export const templateOf = ({ templateName, templateRef }: Node): string =>
  templateName ?? templateRef?.template ?? "main";

export const isLockMessage = (message: string | undefined): boolean => LOCK.test(message ?? "");

/** What keeps a step waiting, if its node says. */
export function waitOf(node: Node): ReportedState | undefined {
  const { type, phase, message = "", synchronizationStatus } = node;
  const sinceMs = instant(node.startedAt);
  if (type === "Suspend") {
    const untilMs = instant(node.finishedAt);
    const isWait = untilMs !== undefined || phase === "Running";
    return isWait
      ? { state: "suspended", reason: "Approval", message: `at the step ${templateOf(node)}`, sinceMs, untilMs }
      : undefined;
  }
  if (type === "Retry" && phase === "Running" && message.startsWith("Backoff")) return { state: "backoff" };
  if (phase !== "Pending" && phase !== "Running") return undefined;
  const lock = synchronizationStatus?.waiting;
  if (lock || isLockMessage(message)) {
    return {
      state: "queued",
      reason: "Lock",
      message: isLockMessage(message) ? message : `Waiting for ${lock} lock`,
      sinceMs,
    };
  }
  if (type !== "Pod" || phase !== "Pending") return undefined;
  if (message.startsWith(UNSCHEDULABLE)) {
    return {
      state: "blocked",
      reason: "Unschedulable",
      message: message.slice(UNSCHEDULABLE.length) || undefined,
      sinceMs,
    };
  }
  return restateRefusal(message) ? refusedSince(sinceMs, message) : undefined;
}

function endingOf({ phase, message = "", finishedAt }: Node, exitCode: number | undefined): ReportedPod["ending"] {
  const atMs = instant(finishedAt);
  if (atMs === undefined || !/^(Succeeded|Failed|Error)$/.test(phase ?? "")) return undefined;
  if (phase === "Succeeded") return { atMs, succeeded: true, reason: "Completed", exitCode };
  const reason = message.startsWith("Pod was active")
    ? "DeadlineExceeded"
    : message.startsWith("OOMKilled")
      ? "OOMKilled"
      : "Error";
  return { atMs, succeeded: false, reason, exitCode };
}

/** The pods that the nodes prove. A node begins before its pod is made, and does not say when that began to run. */
export function podsIn(nodes: Record<string, Node>, podNameOf: (id: string, node: Node) => string): ReportedPod[] {
  const retryOf = new Map<string, string>();
  for (const [id, { type, children = [] }] of Object.entries(nodes)) {
    if (type === "Retry") for (const child of children) retryOf.set(child, id);
  }
  return Object.entries(nodes).flatMap(([id, node]) => {
    const { type, phase, hostNodeName, message = "" } = node;
    const sinceMs = instant(node.startedAt);
    const told = node.outputs?.exitCode ?? /exit code (\d+)/.exec(message)?.[1];
    const exitCode = told === undefined ? undefined : Number(told);
    const ran = phase === "Running" || phase === "Succeeded" || exitCode !== undefined;
    const hadPod = (ran || hostNodeName) && !node.memoizationStatus?.hit;
    if (type !== "Pod" || sinceMs === undefined || !hadPod) return [];
    const step = { role: templateOf(node), key: retryOf.get(id) ?? id };
    return { name: podNameOf(id, node), sinceMs, step, node: hostNodeName, ran, ending: endingOf(node, exitCode) };
  });
}

import type { Fields } from "../../fields.ts";
import { type Entry, entryAt, listAt, mapAt, metadataOf, numberAt, pairsAt, textAt, timeAt } from "./outline.ts";

/** Their pods are always restarted. */
const SERVICE_KINDS = new Set(["ReplicaSet", "ReplicationController", "DaemonSet", "StatefulSet", "Node"]);

function stateOf(state: Entry | undefined) {
  const reason = textAt(state, "Reason");
  const startedAt = timeAt(state, "Started");
  if (state?.value === "Waiting") return { waiting: { reason } };
  if (state?.value === "Running") return { running: { startedAt } };
  if (state?.value !== "Terminated") return undefined;
  return {
    terminated: { reason, exitCode: numberAt(state, "Exit Code"), startedAt, finishedAt: timeAt(state, "Finished") },
  };
}

const statusOf = (container: Entry) => ({
  name: container.key,
  state: stateOf(entryAt(container, "State")),
  lastState: stateOf(entryAt(container, "Last State")),
  restartCount: numberAt(container, "Restart Count"),
});

type Status = ReturnType<typeof statusOf>;

const specOf = (container: Entry) => ({
  name: container.key,
  image: textAt(container, "Image"),
  resources: { limits: mapAt(container, "Limits"), requests: mapAt(container, "Requests") },
});

/** describe does not mark a native sidecar, but it alone outlasts the start of a container that comes after it. */
function isSidecar({ state }: Status, later: Status[]): boolean {
  const untilAt = state?.running ? "9999" : (state?.terminated?.finishedAt ?? "");
  return later.some((other) => ((other.state?.running ?? other.state?.terminated)?.startedAt ?? "9999") < untilAt);
}

/** describe leaves the policy out, so it is told by the owner and by what has become of the containers. */
function restartPolicyOf(ownerKind: string | undefined, phase: string | undefined, statuses: Status[]): string {
  if (SERVICE_KINDS.has(ownerKind ?? "")) return "Always";
  if (statuses.some(({ lastState }) => lastState?.terminated?.exitCode === 0)) return "Always";
  const hasFailed = statuses.length > 0 && statuses.every(({ state }) => state?.terminated?.exitCode);
  const isRestarted = statuses.some(({ lastState }) => lastState) || (phase === "Running" && hasFailed);
  return isRestarted ? "OnFailure" : "Never";
}

/** `key=value:Effect op=Exists for 300s`, where any part may be missing. A taint has the same form. */
export function taintOf(text: string) {
  const [, key, value, effect] = /^(?!op=Exists)([^=:\s]*)(?:=([^:\s]*))?(?::(\w+))?/.exec(text) ?? [];
  return { key: key || undefined, value, effect };
}

const tolerationOf = (text: string) => ({
  ...taintOf(text),
  operator: text.includes("op=Exists") ? "Exists" : undefined,
});

function volumeOf(volume: Entry): Fields {
  const claimName = textAt(volume, "ClaimName");
  return { name: volume.key, persistentVolumeClaim: claimName && { claimName } };
}

const conditionsOf = (outline: Entry) =>
  entryAt(outline, "Conditions")?.children.flatMap(({ text }) => {
    const [, type, status] = /^(\S+)\s+(True|False|Unknown)\b/.exec(text) ?? [];
    return type ? [{ type, status }] : [];
  });

const containersAt = (outline: Entry, key: string) =>
  entryAt(outline, key)?.children.filter((child) => child.key) ?? [];

export function describedPod(outline: Entry): Fields {
  const metadata = metadataOf(outline);
  const inits = containersAt(outline, "Init Containers");
  const mains = containersAt(outline, "Containers");
  const initStatuses = inits.map(statusOf);
  const statuses = mains.map(statusOf);
  const all = [...initStatuses, ...statuses];
  const shown = textAt(outline, "Status");
  const hasStarted = statuses.some(({ state, lastState }) => lastState || (state && !state.waiting));
  const phase = shown?.startsWith("Terminating") ? (hasStarted ? "Running" : "Pending") : shown;
  return {
    apiVersion: "v1",
    kind: "Pod",
    metadata,
    spec: {
      nodeName: textAt(outline, "Node")?.split("/")[0] || undefined,
      restartPolicy: restartPolicyOf(metadata.ownerReferences?.[0]?.kind, phase, statuses),
      priority: numberAt(outline, "Priority"),
      priorityClassName: textAt(outline, "Priority Class Name"),
      nodeSelector: pairsAt(outline, "Node-Selectors"),
      tolerations: listAt(outline, "Tolerations").map(tolerationOf),
      volumes: entryAt(outline, "Volumes")?.children.map(volumeOf),
      initContainers: inits.map((container, index) => ({
        ...specOf(container),
        restartPolicy: isSidecar(all[index] as Status, all.slice(index + 1)) ? "Always" : undefined,
      })),
      containers: mains.map(specOf),
    },
    status: {
      phase,
      reason: textAt(outline, "Reason"),
      message: textAt(outline, "Message"),
      startTime: timeAt(outline, "Start Time"),
      conditions: conditionsOf(outline),
      initContainerStatuses: initStatuses.filter(({ state }) => state),
      containerStatuses: statuses.filter(({ state }) => state),
    },
  };
}

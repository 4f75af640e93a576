import { restateControllerMessage } from "../context/messages/stored.ts";
import { CONDITIONS, type Condition, sinceOf } from "../model/conditions.ts";
import { TERMINATED } from "../model/pod.ts";
import type { Shaped } from "../model/shape.ts";
import type { Deadline, ReportedPod, ReportedState, StatusSnapshot } from "../model/status.ts";
import { earliest, instant, latest } from "../model/time.ts";
import { defineKind } from "./adapter.ts";
import { limitIn, managerOf, refusedSince } from "./common.ts";
import { tektonControls } from "./controls/index.ts";

const TIMEOUT = "timeout";

// A condition's message can quote a step's output.
const STATUS = {
  conditions: [{ ...CONDITIONS[0], message: restateControllerMessage }],
  startTime: "string",
  completionTime: "string",
} as const;

const ATTEMPT = {
  ...STATUS,
  podName: "string",
  steps: [{ running: { startedAt: "string" }, terminated: TERMINATED, terminationReason: "string" }],
} as const;

const succeededIn = (status: Shaped<typeof STATUS>): Condition =>
  status.conditions?.find(({ type }) => type === "Succeeded") ?? {};

/** What TaskRuns and PipelineRuns say alike. `spec.status` can only keep one from starting. */
function readRun(
  spec: { status?: string; managedBy?: string },
  status: Shaped<typeof STATUS>,
  createdAt?: string,
): StatusSnapshot {
  const found = succeededIn(status);
  const { reason = "Failed", status: truth } = found;
  const result = truth === "True" ? "succeeded" : truth === "False" ? "failed" : undefined;
  const isHeld = !result && spec.status?.endsWith("Pending");
  const killedBy = reason.endsWith("RunTimeout") ? TIMEOUT : undefined;
  return {
    fresh: !status.conditions?.length,
    startedAtMs: instant(status.startTime),
    hold: isHeld ? { state: "suspended", sinceMs: instant(createdAt) } : undefined,
    releasedAtMs: instant(status.startTime),
    outcome: result && { result, reason, killedBy, atMs: instant(status.completionTime) ?? sinceOf(found) },
    runsElsewhere: managerOf(spec.managedBy, "tekton.dev/"),
  };
}

function timeoutOf(name: string, limit: string | undefined, startTime: string | undefined, partial?: true): Deadline[] {
  const limitSeconds = limitIn(limit);
  return limitSeconds === undefined ? [] : [{ name, limitSeconds, startMs: instant(startTime), partial }];
}

/** The controller clears `startTime` while a quota refuses the pod, so that time is not charged. */
function waitOf(status: Shaped<typeof STATUS>, createdAt: string | undefined): ReportedState[] | undefined {
  const found = succeededIn(status);
  if (found.reason === "ExceededResourceQuota") return [refusedSince(instant(createdAt), found.message)];
  if (found.reason !== "ExceededNodeResources") return undefined;
  return [{ state: "blocked", reason: "Unschedulable", sinceMs: sinceOf(found) }];
}

function podOf(attempt: Shaped<typeof ATTEMPT>): ReportedPod[] {
  const { podName: name, steps = [] } = attempt;
  const sinceMs = instant(attempt.startTime);
  if (!name || sinceMs === undefined) return [];
  // When it gives up on a pod, the controller makes up times for the steps that had not started.
  const isMadeUp = ({ terminated, terminationReason }: (typeof steps)[number]) =>
    /^TaskRun|^CreateContainer/.test(terminationReason ?? terminated?.reason ?? "");
  const real = steps.filter((step) => !isMadeUp(step));
  const ranAtMs = earliest(real.map(({ running, terminated }) => instant((running ?? terminated)?.startedAt)));
  if (ranAtMs === undefined) return [{ name, sinceMs }];

  const failed = steps.find(({ terminated }) => terminated?.exitCode)?.terminated;
  const atMs = steps.every(({ terminated }) => terminated)
    ? latest(steps.map(({ terminated }) => instant(terminated?.finishedAt)))
    : undefined;
  const succeeded = succeededIn(attempt).status === "True" || !failed;
  const ending =
    atMs === undefined
      ? undefined
      : { atMs, succeeded, reason: succeeded ? "Completed" : (failed?.reason ?? "Error"), exitCode: failed?.exitCode };
  return [{ name, sinceMs, step: { role: "main", key: "" }, ran: true, ranAtMs, ending }];
}

export const taskRun = defineKind({
  group: "tekton.dev",
  kind: "TaskRun",
  plural: "taskruns",
  controls: tektonControls,
  holdSparesPods: true,
  setsPodDeadlines: true,
  keep: {
    spec: { timeout: "string", status: "string", managedBy: "string" },
    status: { ...ATTEMPT, retriesStatus: [ATTEMPT] },
  },
  helperContainers: (names) => names.filter((name) => name.startsWith("sidecar-")),

  read: ({ metadata: { creationTimestamp }, spec = {}, status = {} }) => ({
    ...readRun(spec, status, creationTimestamp),
    deadlines: timeoutOf(TIMEOUT, spec.timeout, status.startTime),
    reported: waitOf(status, creationTimestamp),
    podSets: [{ role: "main", firstIndex: 0, size: 1 }],
    podsMade: (status.podName ? 1 : 0) + (status.retriesStatus?.length ?? 0),
  }),

  reportedPods: ({ status = {} }) => [...(status.retriesStatus ?? []), status].flatMap(podOf),

  slotOf: () => ({ role: "main", index: 0 }),
});

export const pipelineRun = defineKind({
  group: "tekton.dev",
  kind: "PipelineRun",
  plural: "pipelineruns",
  controls: tektonControls,
  parts: ["taskruns.tekton.dev"],
  hasSteps: true,
  holdSparesPods: true,
  keep: {
    spec: {
      status: "string",
      managedBy: "string",
      // The first is that of v1beta1.
      timeout: "string",
      timeouts: { pipeline: "string", tasks: "string", finally: "string" },
    },
    status: { ...STATUS, finallyStartTime: "string" },
  },

  read({ metadata, spec = {}, status = {} }) {
    const { pipeline = spec.timeout, tasks, finally: last } = spec.timeouts ?? {};
    const { startTime, finallyStartTime } = status;
    return {
      ...readRun(spec, status, metadata.creationTimestamp),
      deadlines: [
        ...timeoutOf(TIMEOUT, pipeline, startTime),
        ...timeoutOf("timeouts.tasks", tasks, finallyStartTime ? undefined : startTime, true),
        ...timeoutOf("timeouts.finally", last, finallyStartTime, true),
      ],
    };
  },
});

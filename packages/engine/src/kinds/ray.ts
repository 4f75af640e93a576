import { ACTIVE_DEADLINE, type Deadline, type Phase, type StatusSnapshot } from "../model/status.ts";
import { instant } from "../model/time.ts";
import { defineKind } from "./adapter.ts";
import { managerOf, naming } from "./common.ts";
import { rayJobControls } from "./controls/index.ts";

const NODE_TYPE = "ray.io/node-type";
const GROUP = "ray.io/group";
const PRE_RUNNING_DEADLINE = "preRunningDeadlineSeconds";
const KILLED_BY: Record<string, string> = {
  DeadlineExceeded: ACTIVE_DEADLINE,
  PreRunningDeadlineExceeded: PRE_RUNNING_DEADLINE,
};

function outcomeOf(phase: string, jobStatus?: string, reason?: string, atMs?: number): StatusSnapshot["outcome"] {
  if (phase === "Complete" && (jobStatus ?? "SUCCEEDED") === "SUCCEEDED") {
    return { result: "succeeded", reason: phase, atMs };
  }
  if (phase === "Complete")
    return { result: "failed", reason: jobStatus === "STOPPED" ? "Stopped" : "AppFailed", atMs };
  if (phase !== "Failed" && phase !== "ValidationFailed") return undefined;
  return { result: "failed", reason: reason ?? phase, killedBy: KILLED_BY[reason ?? ""], atMs };
}

export const rayJob = defineKind({
  group: "ray.io",
  kind: "RayJob",
  plural: "rayjobs",
  parts: ["rayclusters.ray.io", "jobs"],
  controls: rayJobControls,
  childRoles: { Job: "submitter" },
  keep: {
    spec: {
      suspend: "boolean",
      activeDeadlineSeconds: "number",
      preRunningDeadlineSeconds: "number",
      submissionMode: "string",
      managedBy: "string",
      clusterSelector: { "*": "string" },
    },
    // status.message is left out: it holds the tail of the job's log.
    status: {
      jobDeploymentStatus: "string",
      jobStatus: "string",
      reason: "string",
      startTime: "string",
      endTime: "string",
      rayClusterName: "string",
      rayJobInfo: { startTime: "string", endTime: "string" },
    },
  },

  read({ metadata, spec = {}, status = {} }) {
    const phase = status.jobDeploymentStatus ?? "";
    const startMs = instant(status.startTime);
    const outcome = outcomeOf(phase, status.jobStatus, status.reason, instant(status.endTime));
    // Suspending runs to its end even if the flag is flipped back meanwhile.
    const held = !outcome && (spec.suspend || phase === "Suspending" || phase === "Suspended");
    const neverStarted = startMs === undefined;

    // startTime outlives a suspension or a retry, but Initializing stamps it anew before it is tested again.
    const isTested = !held && phase !== "" && phase !== "Retrying";
    const wasSubmitted = phase === "Running" || Boolean(status.jobStatus);
    // In interactive mode it waits for its user to submit the job, and activeDeadlineSeconds strikes only after that.
    const unchecked = phase === "Waiting" || undefined;
    const deadlines: Deadline[] = [];
    if (spec.activeDeadlineSeconds !== undefined) {
      const limitSeconds = spec.activeDeadlineSeconds;
      deadlines.push({ name: ACTIVE_DEADLINE, limitSeconds, startMs: isTested ? startMs : undefined, unchecked });
    }
    if (spec.preRunningDeadlineSeconds !== undefined) {
      deadlines.push({
        name: PRE_RUNNING_DEADLINE,
        limitSeconds: spec.preRunningDeadlineSeconds,
        startMs: isTested && !wasSubmitted ? startMs : undefined,
        partial: true,
      });
    }

    const phases: Phase[] = isTested ? [{ name: "Initializing", atMs: startMs }] : [];
    if (isTested && wasSubmitted) phases.push({ name: "Running", atMs: instant(status.rayJobInfo?.startTime) });
    if (phase === "Retrying") phases.push({ name: phase });

    const ranFromMs = instant(status.rayJobInfo?.startTime);
    const ranToMs = instant(status.rayJobInfo?.endTime);
    const sinceMs = neverStarted ? instant(metadata.creationTimestamp) : undefined;
    return {
      fresh: phase === "" && neverStarted,
      hold: held ? { state: "suspended", sinceMs } : undefined,
      releasedAtMs: isTested ? startMs : undefined,
      outcome,
      deadlines,
      phases,
      reported:
        ranFromMs === undefined || !isTested ? undefined : [{ state: "running", sinceMs: ranFromMs, untilMs: ranToMs }],
      borrowsLeader: Object.keys(spec.clusterSelector ?? {}).length > 0 || undefined,
      runsElsewhere: managerOf(spec.managedBy, "ray.io/"),
    };
  },

  signalOf(reason, message) {
    switch (reason) {
      case "CreatedRayCluster":
        return { ...naming("create", "RayCluster", /\/(\S+)$/, message), did: "create", phase: "Initializing" };
      case "CreatedRayJobSubmitter":
        return { ...naming("create", "Job", /\/(\S+)$/, message), did: "create", phase: "Running" };
      case "FailedToCreateRayCluster":
        return { did: "fail-to-create" };
      case "DeletedRayCluster":
        return naming("delete", "RayCluster", /\/(\S+)$/, message);
      case "DeletedRayJobSubmitter":
        return naming("delete", "Job", /\/(\S+)$/, message);
      default:
        return undefined;
    }
  },

  follows: { leader: "head", submitter: { role: "submitter", container: "ray-job-submitter" } },
  stateInPhase: { Running: "running", Retrying: "backoff" },
});

/** A part of a RayJob. On its own it is a service, with no end to account for. */
export const rayCluster = defineKind({
  group: "ray.io",
  kind: "RayCluster",
  plural: "rayclusters",
  keepKeys: [NODE_TYPE, GROUP],
  keep: { status: { state: "string" } },
  isWorkload: () => false,
  read: ({ status }) => ({ fresh: !status, podSets: [{ role: "head", firstIndex: 0, size: 1 }] }),

  slotOf({ name, labels }) {
    const isHead = labels[NODE_TYPE] ? labels[NODE_TYPE] === "head" : /-head(-[a-z0-9]{5})?$/.test(name);
    return { role: isHead ? "head" : (labels[GROUP] ?? "worker") };
  },

  signalOf(reason, message) {
    if (/^Created(Head|Worker)Pod$/.test(reason)) return naming("create", "Pod", /Pod [^/\s]+\/([\w.-]+)/, message);
    if (/^Deleted(Head|Worker)Pod$/.test(reason)) return naming("delete", "Pod", /Pod [^/\s]+\/([\w.-]+)/, message);
    return /^FailedToCreate(Head|Worker)Pod$/.test(reason) ? { did: "fail-to-create" } : undefined;
  },
});

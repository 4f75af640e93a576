import { requestsIn } from "../model/annotations.ts";
import { CONDITIONS } from "../model/conditions.ts";
import { ACTIVE_DEADLINE, type ReportedState } from "../model/status.ts";
import { instant } from "../model/time.ts";
import { defineKind } from "./adapter.ts";
import { activeDeadline, indexIn, managerOf, naming, outcomeOf, suspensionOf } from "./common.ts";
import { jobControls } from "./controls/index.ts";

const COMPLETION_INDEX = "batch.kubernetes.io/job-completion-index";
const JOBSET_ROLE = "jobset.sigs.k8s.io/replicatedjob-name";
const JOBSET_REPLICA = "jobset.sigs.k8s.io/job-index";
const BACKOFF_LIMIT_DEFAULT = 6;
/** The pause before a retry doubles up to this. */
const BACKOFF_MS_MAX = 600_000;
const GANG_POLICY = { gang: { minCount: "number" } } as const;

// The interim conditions come first: they are the decision, and the final ones wait for the pods to stop.
const RESULTS = {
  FailureTarget: "failed",
  SuccessCriteriaMet: "succeeded",
  Failed: "failed",
  Complete: "succeeded",
} as const;

const RUNNING: ReportedState[] = [{ state: "running" }];
const SOME_RUNNING: ReportedState[] = [{ state: "running", isOfSome: true }];

export const job = defineKind({
  group: "batch",
  kind: "Job",
  plural: "jobs",
  controls: jobControls,
  keepKeys: [COMPLETION_INDEX, JOBSET_ROLE, JOBSET_REPLICA],
  keep: {
    spec: {
      parallelism: "number",
      completions: "number",
      completionMode: "string",
      activeDeadlineSeconds: "number",
      backoffLimit: "number",
      backoffLimitPerIndex: "number",
      podFailurePolicy: {},
      // The field had the shorter name while it was alpha.
      scheduling: { schedulingPolicy: GANG_POLICY, policy: GANG_POLICY },
      suspend: "boolean",
      managedBy: "string",
    },
    status: {
      conditions: CONDITIONS,
      startTime: "string",
      completionTime: "string",
      active: "number",
      succeeded: "number",
      failed: "number",
      ready: "number",
      failedIndexes: "string",
    },
  },

  read({ metadata: { labels }, spec = {}, status = {} }) {
    const { parallelism = 1, completions } = spec;
    const { hold, releasedAtMs } = suspensionOf(spec.suspend, status.conditions);
    const indexed = spec.completionMode === "Indexed";
    const size = Math.min(parallelism, completions ?? parallelism);
    const indexes = indexed ? (completions ?? size) : size;
    const firstIndex = (indexIn(labels?.[JOBSET_REPLICA]) ?? 0) * indexes;
    const gang = (spec.scheduling?.schedulingPolicy ?? spec.scheduling?.policy)?.gang;
    const minimum = (gang?.minCount ?? size) < size ? gang?.minCount : undefined;
    // A policy can ignore failures, and a limit for each index replaces that for all.
    const countsAll = !spec.podFailurePolicy && spec.backoffLimitPerIndex === undefined;
    const failuresMax = countsAll ? (spec.backoffLimit ?? BACKOFF_LIMIT_DEFAULT) : undefined;
    const retry = { delayMsMax: BACKOFF_MS_MAX, failuresMax, failedIndexes: status.failedIndexes };
    const outcome = outcomeOf(status.conditions, RESULTS);
    const isAllReady = (status.ready ?? 0) >= Math.max(1, status.active ?? 0);
    const wanted = minimum ?? Math.min(size, (completions ?? size) - (status.succeeded ?? 0));
    const running = (status.ready ?? 0) >= wanted ? RUNNING : SOME_RUNNING;
    return {
      gang: gang && true,
      reported: isAllReady && !outcome && !hold ? running : undefined,
      fresh: !status.startTime && !status.conditions?.length,
      hold,
      releasedAtMs,
      outcome,
      // Through Kubernetes 1.35 a suspension keeps startTime, and the resume is tested against it.
      deadlines: activeDeadline(spec.activeDeadlineSeconds, instant(status.startTime)),
      podSets: [{ role: labels?.[JOBSET_ROLE] ?? "main", firstIndex, size, completions, indexed, minimum, retry }],
      podsMade: (status.active ?? 0) + (status.succeeded ?? 0) + (status.failed ?? 0),
      runsElsewhere: managerOf(spec.managedBy, "kubernetes.io/job-controller"),
    };
  },

  slotOf({ name, labels, annotations }, [podSet]) {
    // A pod that is gone has left only its name, which is JOB-INDEX-SUFFIX.
    const inName = podSet?.indexed ? /-(\d+)-[a-z0-9]{5}$/.exec(name)?.[1] : undefined;
    const index = indexIn(labels[COMPLETION_INDEX] ?? annotations[COMPLETION_INDEX] ?? inName);
    if (podSet) return { role: podSet.role, index: index === undefined ? undefined : podSet.firstIndex + index };
    // Without the Job, its replicas' indexes cannot be counted on, so each replica is a role.
    const [role = "main", replica = "0"] = [labels[JOBSET_ROLE], labels[JOBSET_REPLICA]];
    return { role: replica === "0" ? role : `${role}-${replica}`, index };
  },

  signalOf(reason, message) {
    switch (reason) {
      case "SuccessfulCreate":
        return naming("create", "Pod", /Created pod: (\S+)/, message);
      case "SuccessfulDelete":
        return naming("delete", "Pod", /Deleted pod: (\S+)/, message);
      case "FailedCreate":
        return { did: "fail-to-create" };
      case "Suspended":
        return { did: "hold", state: "suspended" };
      case "Resumed":
        return { did: "release" };
      case "Completed":
        return { did: "end", outcome: { result: "succeeded", reason } };
      case "DeadlineExceeded":
        return { did: "end", outcome: { result: "failed", reason, killedBy: ACTIVE_DEADLINE } };
      case "BackoffLimitExceeded":
      case "PodFailurePolicy":
      case "FailedIndexes":
      case "MaxFailedIndexesExceeded":
        return { did: "end", outcome: { result: "failed", reason } };
      default:
        return undefined;
    }
  },
});

/** No workload itself. Its Events date the Jobs that are gone, and its Jobs inherit its annotations. */
export const cronJob = defineKind({
  group: "batch",
  kind: "CronJob",
  plural: "cronjobs",
  keep: {},
  isWorkload: () => false,
  read: ({ metadata }) => ({ annotations: requestsIn(metadata.annotations) }),
  signalOf(reason, message) {
    if (reason === "SuccessfulCreate") return naming("create", "Job", /Created job (\S+)/, message);
    if (reason === "SuccessfulDelete") return naming("delete", "Job", /Deleted job (\S+)/, message);
    return undefined;
  },
});

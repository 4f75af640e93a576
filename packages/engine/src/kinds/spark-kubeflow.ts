import type { ReportedState } from "../model/status.ts";
import { instant } from "../model/time.ts";
import { defineKind } from "./adapter.ts";
import { managerOf } from "./common.ts";
import { kubeflowSparkControls } from "./controls/index.ts";
import { DRIVER, SPARK_ROLE, sparkSlotOf } from "./spark.ts";

/** The operator stays in these while it waits out a retry interval. */
const REPORTED = new Map<string, ReportedState[]>([
  ["FAILING", [{ state: "backoff", reason: "DriverFailed" }]],
  ["SUBMISSION_FAILED", [{ state: "backoff", reason: "SubmissionFailed" }]],
]);

export const kubeflowSparkApplication = defineKind({
  group: "sparkoperator.k8s.io",
  kind: "SparkApplication",
  plural: "sparkapplications",
  controls: kubeflowSparkControls,
  reruns: true,
  keepKeys: [SPARK_ROLE],
  keep: {
    spec: { suspend: "boolean", managedBy: "string" },
    // errorMessage is left out, as is the Event that repeats it: it holds the output of spark-submit.
    status: {
      applicationState: { state: "string" },
      lastSubmissionAttemptTime: "string",
      terminationTime: "string",
      executionAttempts: "number",
      submissionAttempts: "number",
      driverInfo: { podName: "string" },
    },
  },

  read({ metadata, spec = {}, status = {} }) {
    const state = status.applicationState?.state ?? "";
    const result = state === "COMPLETED" ? "succeeded" : state === "FAILED" ? "failed" : undefined;
    const submittedAtMs = instant(status.lastSubmissionAttemptTime);
    const isHeld = !result && (spec.suspend || state === "SUSPENDING" || state === "SUSPENDED");
    const sinceMs = state === "" ? instant(metadata.creationTimestamp) : undefined;
    // Only a submission that went through counts as an execution.
    const madeNoPod =
      (result === "failed" &&
        Boolean(status.submissionAttempts) &&
        !status.executionAttempts &&
        !status.driverInfo?.podName) ||
      undefined;
    return {
      fresh: state === "",
      hold: isHeld ? { state: "suspended", sinceMs } : undefined,
      releasedAtMs: isHeld ? undefined : submittedAtMs,
      outcome: result && {
        result,
        reason: madeNoPod ? "SubmissionFailed" : state,
        atMs: instant(status.terminationTime),
      },
      madeNoPod,
      reported: REPORTED.get(state),
      runsElsewhere: managerOf(spec.managedBy, "sparkoperator.k8s.io/"),
      podSets: DRIVER,
      podsMade: status.executionAttempts,
    };
  },

  reportedPods({ status }) {
    const name = status?.driverInfo?.podName;
    const sinceMs = instant(status?.lastSubmissionAttemptTime);
    return name && sinceMs ? [{ name, sinceMs }] : [];
  },

  signalOf(reason) {
    if (reason === "SparkApplicationSuspending") return { did: "hold", state: "suspended" };
    if (reason === "SparkApplicationResuming") return { did: "release" };
    if (reason !== "SparkApplicationCompleted") return undefined;
    return { did: "end", outcome: { result: "succeeded", reason: "COMPLETED" } };
  },

  slotOf: sparkSlotOf,
  follows: { leader: "driver" },
});

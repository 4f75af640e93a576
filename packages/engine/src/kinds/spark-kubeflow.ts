import { instant } from "../model/time.ts";
import { defineKind } from "./adapter.ts";
import { kubeflowSparkControls } from "./controls/index.ts";
import { DRIVER, SPARK_ROLE, sparkSlotOf } from "./spark.ts";

export const kubeflowSparkApplication = defineKind({
  group: "sparkoperator.k8s.io",
  kind: "SparkApplication",
  plural: "sparkapplications",
  controls: kubeflowSparkControls,
  keepKeys: [SPARK_ROLE],
  keep: {
    spec: { suspend: "boolean" },
    // errorMessage is left out, as is the Event that repeats it: it holds the output of spark-submit.
    status: {
      applicationState: { state: "string" },
      lastSubmissionAttemptTime: "string",
      terminationTime: "string",
      executionAttempts: "number",
    },
  },

  read({ metadata, spec = {}, status = {} }) {
    const state = status.applicationState?.state ?? "";
    const result = state === "COMPLETED" ? "succeeded" : state === "FAILED" ? "failed" : undefined;
    const submittedAtMs = instant(status.lastSubmissionAttemptTime);
    const isHeld = !result && (spec.suspend || state === "SUSPENDING" || state === "SUSPENDED");
    const sinceMs = state === "" ? instant(metadata.creationTimestamp) : undefined;
    return {
      fresh: state === "",
      hold: isHeld ? { state: "suspended", sinceMs } : undefined,
      releasedAtMs: isHeld ? undefined : submittedAtMs,
      outcome: result && { result, reason: state, atMs: instant(status.terminationTime) },
      podSets: DRIVER,
      podsMade: status.executionAttempts,
    };
  },

  signalOf(reason) {
    if (reason === "SparkApplicationSuspending") return { did: "hold", state: "suspended" };
    if (reason === "SparkApplicationResuming") return { did: "release" };
    if (reason !== "SparkApplicationCompleted") return undefined;
    return { did: "end", outcome: { result: "succeeded", reason: "COMPLETED" } };
  },

  slotOf: sparkSlotOf,
  follows: { leader: "driver", workers: "executor" },
});

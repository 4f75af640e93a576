import { sumOf } from "../model/collections.ts";
import { CONDITIONS } from "../model/conditions.ts";
import { instant } from "../model/time.ts";
import { defineKind } from "./adapter.ts";
import { activeDeadline, managerOf, outcomeOf, suspensionOf } from "./common.ts";
import { jobSetControls } from "./controls/index.ts";

export const jobSet = defineKind({
  group: "jobset.x-k8s.io",
  kind: "JobSet",
  plural: "jobsets",
  parts: ["jobs"],
  gang: true,
  controls: jobSetControls,
  keep: {
    spec: {
      suspend: "boolean",
      managedBy: "string",
      activeDeadlineSeconds: "number",
      failurePolicy: { maxRestarts: "number" },
      replicatedJobs: [{ name: "string", replicas: "number", dependsOn: [{ name: "string", status: "string" }] }],
    },
    status: { conditions: CONDITIONS, startTime: "string", restarts: "number", terminalState: "string" },
  },

  read: ({ spec = {}, status }) => ({
    fresh: !status,
    parts: sumOf(spec.replicatedJobs ?? [], ({ replicas = 1 }) => replicas),
    restartsParts: (status?.restarts ?? 0) < (spec.failurePolicy?.maxRestarts ?? 0) || undefined,
    runsElsewhere: managerOf(spec.managedBy, "jobset.sigs.k8s.io/"),
    ...suspensionOf(spec.suspend, status?.conditions),
    outcome: outcomeOf(status?.conditions, { Failed: "failed", Completed: "succeeded" }),
    // The controller writes startTime only where the feature gate is on, and anew at each resume and restart.
    deadlines: activeDeadline(spec.activeDeadlineSeconds, spec.suspend ? undefined : instant(status?.startTime)),
  }),

  signalOf(reason) {
    if (reason === "AllJobsCompleted") return { did: "end", outcome: { result: "succeeded", reason } };
    if (reason === "SuspendedJobs") return { did: "hold", state: "suspended" };
    if (reason === "ResumeJobs") return { did: "release" };
    return undefined;
  },
});

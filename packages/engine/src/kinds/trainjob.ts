import { CONDITIONS } from "../model/conditions.ts";
import { instant } from "../model/time.ts";
import { defineKind } from "./adapter.ts";
import { activeDeadline, managerOf, outcomeOf, suspensionOf } from "./common.ts";
import { trainJobControls } from "./controls/index.ts";

export const trainJob = defineKind({
  group: "trainer.kubeflow.org",
  kind: "TrainJob",
  plural: "trainjobs",
  parts: ["jobsets.jobset.x-k8s.io", "jobs"],
  gang: true,
  controls: trainJobControls,
  keep: {
    spec: { suspend: "boolean", managedBy: "string", activeDeadlineSeconds: "number", trainer: { numNodes: "number" } },
    status: { conditions: CONDITIONS },
  },

  read({ metadata, spec = {}, status }) {
    const { hold, releasedAtMs } = suspensionOf(spec.suspend, status?.conditions);
    const startMs = hold ? undefined : (releasedAtMs ?? instant(metadata.creationTimestamp));
    return {
      fresh: !status,
      runsElsewhere: managerOf(spec.managedBy, "trainer.kubeflow.org/"),
      hold,
      releasedAtMs,
      outcome: outcomeOf(status?.conditions, { Failed: "failed", Complete: "succeeded" }),
      // 0 turns the deadline off.
      deadlines: activeDeadline(spec.activeDeadlineSeconds || undefined, startMs),
    };
  },
});

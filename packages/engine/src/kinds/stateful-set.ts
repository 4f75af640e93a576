import { flagIn } from "../model/annotations.ts";
import { defineKind } from "./adapter.ts";
import { indexIn, naming } from "./common.ts";
import { SPARK_ROLE } from "./spark.ts";

const POD_INDEX = "apps.kubernetes.io/pod-index";

export const statefulSet = defineKind({
  group: "apps",
  kind: "StatefulSet",
  plural: "statefulsets",
  gang: true,
  runOnce: true,
  keepKeys: [POD_INDEX],
  keep: {
    spec: { replicas: "number", ordinals: { start: "number" }, podManagementPolicy: "string" },
    status: { observedGeneration: "number", replicas: "number" },
  },

  isWorkload: ({ head }) => flagIn(head?.annotations?.["jobclock.dev/run-once"]) === true,

  read: ({ metadata: { labels }, spec = {}, status = {} }) => ({
    fresh: !status.observedGeneration,
    podSets: [
      {
        role: labels?.[SPARK_ROLE] ?? "main",
        firstIndex: spec.ordinals?.start ?? 0,
        size: spec.replicas ?? 1,
        indexed: true,
      },
    ],
    podsMade: status.replicas,
  }),

  slotOf: ({ name, labels }, [podSet]) => ({
    role: podSet?.role ?? labels[SPARK_ROLE] ?? "main",
    index: indexIn(labels[POD_INDEX] ?? /-(\d+)$/.exec(name)?.[1]),
  }),

  signalOf(reason, message) {
    if (reason === "SuccessfulCreate") return naming("create", "Pod", /create Pod (\S+) in/i, message);
    if (reason === "SuccessfulDelete") return naming("delete", "Pod", /delete Pod (\S+) in/i, message);
    return reason === "FailedCreate" ? { did: "fail-to-create" } : undefined;
  },
});

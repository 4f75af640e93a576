import { defineKind } from "./adapter.ts";

/** The label that a Job gives its pods, before and since Kubernetes 1.27. It stays when they are orphaned. */
const CONTROLLER_UID = ["batch.kubernetes.io/controller-uid", "controller-uid"];

/** A run-to-completion pod that never had a controller, as Airflow, CI runners and `spark-submit` make them. */
export const barePod = defineKind({
  group: "",
  kind: "Pod",
  plural: "pods",
  keep: {},
  // Spark's executors are owned by their driver.
  follows: { leader: "main" },

  isWorkload({ head }) {
    const runsToCompletion = /^(Never|OnFailure)$/.test(head?.placement?.restartPolicy ?? "");
    return runsToCompletion && !CONTROLLER_UID.some((label) => head?.labels?.[label]);
  },

  read: () => ({}),
});

import { groupOf, type Typed } from "../model/record.ts";
import type { KindAdapter } from "./adapter.ts";
import { argoWorkflow } from "./argo.ts";
import { cronJob, job } from "./job.ts";
import { jobSet } from "./jobset.ts";
import { trainingJobs } from "./kubeflow.ts";
import { kueueWorkload } from "./kueue.ts";
import { nvidiaJob, nvidiaWorkflow } from "./nvidia.ts";
import { rayCluster, rayJob } from "./ray.ts";
import { apacheSparkApplication, sparkCluster } from "./spark-apache.ts";
import { kubeflowSparkApplication } from "./spark-kubeflow.ts";
import { statefulSet } from "./stateful-set.ts";
import { trainJob } from "./trainjob.ts";
import { podGroup, volcanoJob } from "./volcano.ts";

export const KINDS: readonly KindAdapter[] = [
  job,
  cronJob,
  statefulSet,
  jobSet,
  trainJob,
  kueueWorkload,
  rayJob,
  rayCluster,
  ...trainingJobs,
  apacheSparkApplication,
  sparkCluster,
  kubeflowSparkApplication,
  volcanoJob,
  podGroup,
  argoWorkflow,
  nvidiaJob,
  nvidiaWorkflow,
];

const BY_KIND = new Map(KINDS.map(({ kind }) => [kind, KINDS.filter((adapter) => adapter.kind === kind)]));

/** Some Events name their object without an `apiVersion`; the kind's first entry in the table then stands for it. */
export function adapterOf({ apiVersion, kind }: Typed): KindAdapter | undefined {
  const adapters = BY_KIND.get(kind);
  if (!adapters || !apiVersion) return adapters?.[0];
  const group = groupOf(apiVersion);
  return adapters.find((adapter) => adapter.group === group);
}

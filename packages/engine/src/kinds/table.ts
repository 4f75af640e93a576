import type { KindAdapter } from "./adapter.ts";
import { appWrapper } from "./appwrapper.ts";
import { argoWorkflow } from "./argo.ts";
import { cronJob, job } from "./job.ts";
import { jobSet } from "./jobset.ts";
import { trainingJobs } from "./kubeflow.ts";
import { kueueWorkload } from "./kueue.ts";
import { nvidiaJob, nvidiaWorkflow } from "./nvidia.ts";
import { rayCluster, rayJob } from "./ray.ts";
import { Registry } from "./registry.ts";
import { apacheSparkApplication, sparkCluster } from "./spark-apache.ts";
import { kubeflowSparkApplication } from "./spark-kubeflow.ts";
import { statefulSet } from "./stateful-set.ts";
import { pipelineRun, taskRun } from "./tekton.ts";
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
  taskRun,
  pipelineRun,
  appWrapper,
  nvidiaJob,
  nvidiaWorkflow,
];

/** What every entry point of the engine uses unless it is given another registry. */
export const BUILT_IN_KINDS = new Registry(KINDS);

export const { adapterOf } = BUILT_IN_KINDS;

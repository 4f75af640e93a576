import { amountsOf } from "../model/quantity.ts";
import { defineContext, type SnapshotOf } from "./adapter.ts";

/** The labels that name a node's accelerator, the most exact first. */
const MODEL_LABELS = [
  "nvidia.com/gpu.product",
  "amd.com/gpu.product-name",
  "cloud.google.com/gke-accelerator",
  "cloud.google.com/gke-tpu-accelerator",
  "karpenter.k8s.aws/instance-gpu-name",
  "eks.amazonaws.com/instance-gpu-name",
  "karpenter.azure.com/sku-gpu-name",
  "k8s.amazonaws.com/accelerator",
  "gpu.nvidia.com/class",
  "accelerator",
];

export const CORDON_TAINT = "node.kubernetes.io/unschedulable";

export const node = defineContext({
  group: "",
  kind: "Node",
  plural: "nodes",
  clusterScoped: true,
  isSurveyed: true,
  keep: {
    spec: { unschedulable: "boolean", taints: [{ key: "string", value: "string", effect: "string" }] },
    status: { allocatable: { "*": "scalar" } },
  },
  read: ({ metadata, spec = {}, status = {} }) => ({
    labels: metadata.labels ?? {},
    cordoned: spec.unschedulable || undefined,
    taints: spec.taints?.filter(({ effect }) => effect !== "PreferNoSchedule"),
    allocatable: status.allocatable && amountsOf(status.allocatable),
  }),
});

export type NodeSnapshot = SnapshotOf<typeof node>;
export type Taint = NonNullable<NodeSnapshot["taints"]>[number];

export const modelOf = ({ labels }: NodeSnapshot): string | undefined =>
  MODEL_LABELS.map((label) => labels[label]).find(Boolean);

export const formatTaint = ({ key, value }: Taint): string => (value ? `${key}=${value}` : `${key}`);

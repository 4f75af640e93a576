import type { Ledger, LossCode, LostWork } from "@jobclock/engine";
import { type Advice, shellWord } from "../capture.ts";
import { type Remedy, wordsFor } from "./words.ts";

const EVICTIONS: Record<string, Remedy<LostWork>> = {
  karpenter: () => ({ text: 'Annotate its pods with karpenter.sh/do-not-disrupt: "true"' }),
  autoscaler: () => ({ text: 'Annotate its pods with cluster-autoscaler.kubernetes.io/safe-to-evict: "false"' }),
  pressure: ({ detail }) => ({
    text: `Request as much ${/^[a-z]/.test(detail?.resource ?? "") ? detail?.resource : "memory and disk"} as it uses, since the kubelet first evicts pods that use more`,
  }),
  "storage-limit": () => ({
    text: "Raise its ephemeral-storage limit or the emptyDir's sizeLimit, or write to a volume",
  }),
  drain: () => ({
    text: "Give it a PodDisruptionBudget with maxUnavailable: 0, so that a drain waits for it, or write checkpoints",
  }),
};

const FOR_LOSS: Partial<Record<LossCode, Remedy<LostWork>>> = {
  preempted: () => ({
    text: "Give it a higher priority, or write checkpoints and say how often with jobclock.dev/checkpoint-every",
  }),
  evicted: (loss, words) => EVICTIONS[loss.detail?.rule ?? ""]?.(loss, words),
  "node-lost": () => ({
    text: "Write checkpoints and say how often with jobclock.dev/checkpoint-every, or keep it off spot nodes",
  }),
  "out-of-memory": ({ detail: { container = "its container", amount } = {} }) => ({
    text: amount
      ? `Raise the memory limit of ${container} above ${amount}`
      : `Raise the memory request and limit of ${container}`,
  }),
  crashed: ({ detail }, { ns, pod }) => ({
    text: "Read the failed container's log, if its pod is still there",
    command: `kubectl logs ${pod}${detail?.container ? ` -c ${shellWord(detail.container, "CONTAINER")}` : ""} -n ${ns}${detail?.rule === "restarted" ? " --previous" : ""}`,
  }),
};

export const remedyForLoss = (ledger: Ledger, loss: LostWork): Advice | undefined =>
  FOR_LOSS[loss.code]?.(loss, wordsFor(ledger, loss));

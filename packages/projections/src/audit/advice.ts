import { type FindingCode, formatDuration, isNative, type Ledger, lengthOf, sumOf } from "@jobclock/engine";
import { killOf } from "../summary/index.ts";
import { type Advice, captureAdviceFor, shellWord } from "./capture.ts";

/** A cause that took less of the wall time than this is not worth a step. */
const CAUSE_SHARE_MIN = 0.1;

const BY_REASON: Record<string, (namespace: string) => Advice> = {
  Unschedulable: () => ({
    text: "No node could take a pod. Compare its requests, selectors and tolerations with what the nodes have free:",
    command: "kubectl describe nodes",
  }),
  PodCreateFailed: (namespace) => ({
    text: "The API server refused its pods. Look at the quota, or at the webhook that the message names:",
    command: `kubectl describe resourcequota -n ${namespace}`,
  }),
  NodeLost: () => ({
    text: "Its pod stayed bound to a node that was not ready. A shorter tolerationSeconds for node.kubernetes.io/unreachable replaces it sooner.",
  }),
  ImagePull: () => ({
    text: "Check the image's name, tag and pull secret. A pod that cannot pull never fails by itself.",
  }),
  ContainerConfig: () => ({ text: "Create the Secret, ConfigMap or key that the message names, or mark it optional." }),
  VolumeMount: () => ({
    text: "Create or attach the volume that the message names. The pod waits for it without limit.",
  }),
  SchedulingGated: () => ({ text: "A scheduling gate held its pod. Ask the controller that set the gate why." }),
};

const PAUSE_ADVICE =
  "Run jobclock serve --pause-deadlines, which gives waiting time back with no change to the manifest.";

function fairTimeoutAdvice(ledger: Ledger): string {
  const { clocks, declared } = ledger;
  if (killOf(ledger)?.pausable) return PAUSE_ADVICE;
  const limit = formatDuration(declared.timeoutSeconds ?? clocks.find(isNative)?.limitSeconds ?? 0);
  return `For a limit that pauses while it waits, replace the native one with the annotations jobclock.dev/timeout: "${limit}" and jobclock.dev/max-wait, and run jobclock serve --enforce.`;
}

const BY_FINDING: Partial<Record<FindingCode, (ledger: Ledger) => string>> = {
  "deadline-spent-waiting": fairTimeoutAdvice,
  "killed-on-resume": () =>
    "Raise or remove activeDeadlineSeconds before you resume a Job that was suspended for long. jobclock serve --pause-deadlines does that for you.",
  "would-be-killed-on-resume": () =>
    "Raise or remove activeDeadlineSeconds before you resume it. jobclock serve --pause-deadlines does that for you.",
  "run-once-restarted": () => "Run it as a Job with completionMode: Indexed and a headless Service.",
  "gpus-held-by": () =>
    "Ask the owners of the pods that held the GPUs, or queue GPU work so that it starts only when it fits.",
  "idle-gpus": () =>
    "Admit the gang all at once, with Kueue's waitForPodsReady or a gang scheduler, so that no rank holds GPUs alone.",
  "sidecar-outlives-work": () => "Make the proxy a native sidecar: an init container with restartPolicy: Always.",
  "oom-killed": () => "Raise the container's memory limit.",
};

/** What to do next, the most telling first. */
export function adviceFor(ledger: Ledger): Advice[] {
  const { intervals, findings, createdAtMs, drawnToMs } = ledger;
  const codes = new Set(findings.map(({ code }) => code as FindingCode));
  const forFindings = [...codes].flatMap((code) => BY_FINDING[code]?.(ledger) ?? []).map((text) => ({ text }));
  const forCauses = Object.entries(BY_REASON).flatMap(([reason, advise]) => {
    const ms = sumOf(intervals, (part) => (part.reason === reason && part.state !== "unknown" ? lengthOf(part) : 0));
    const isExplained = reason === "Unschedulable" && codes.has("gpus-held-by");
    const matters = ms > (drawnToMs - createdAtMs) * CAUSE_SHARE_MIN && !isExplained;
    return matters ? advise(shellWord(ledger.namespace, "NAMESPACE")) : [];
  });
  return [...forFindings, ...forCauses, ...captureAdviceFor(ledger)];
}

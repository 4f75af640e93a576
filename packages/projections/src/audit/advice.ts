import { adapterOf, type FindingCode, formatDuration, isNative, type Ledger, lengthOf, sumOf } from "@jobclock/engine";
import { killOf } from "../summary/index.ts";
import { type Advice, captureAdviceFor, shellWord } from "./capture.ts";
import { remedyForCause } from "./remedies/for-causes.ts";
import { remedyForLoss } from "./remedies/for-losses.ts";
import { lossTotalsOf, matters, ownCauseOn, presentCauseOf, wallMsOf } from "./why.ts";

/** Time with no cause that took less of the wall time than this is not worth a step. */
const UNEXPLAINED_SHARE_MIN = 0.1;

/** Where the cause could not be told, the place to look for it. */
const BY_REASON: Record<string, (namespace: string) => Advice> = {
  Unschedulable: () => ({
    text: "Compare its requests, selectors and tolerations with the nodes:",
    command: "kubectl describe nodes",
  }),
  PodCreateFailed: (namespace) => ({
    text: "The API server refused its pods. Its words are in the cluster's Events:",
    command: `kubectl get events -n ${namespace} --field-selector reason=FailedCreate`,
  }),
  ContainerConfig: (namespace) => ({
    text: "The kubelet could not configure a container. Its words are in the cluster's Events:",
    command: `kubectl get events -n ${namespace} --field-selector reason=Failed`,
  }),
  SubmitterFailed: () => ({
    text: "Its submitter failed, so the job may never have reached Ray. Read the submitter's log.",
  }),
  AdmittedButSuspended: () => ({
    text: "Kueue admitted it, but it stayed suspended. Look for another controller or a webhook that sets spec.suspend.",
  }),
  SchedulingGated: () => ({ text: "A scheduling gate held its pod. Ask the controller that set the gate why." }),
};

const PAUSE_ADVICE =
  "Run jobclock serve --pause-deadlines, which gives waiting time back with no change to the manifest.";

function fairTimeoutAdvice(ledger: Ledger): string | undefined {
  const { clocks, declared } = ledger;
  // More time would not end a wait that is the workload's own.
  if (clocks.some((clock) => isNative(clock) && ownCauseOn(clock, ledger))) return undefined;
  if (killOf(ledger)?.pausable) return PAUSE_ADVICE;
  if (typeof adapterOf(ledger)?.controls?.stop !== "object" && !ledger.admission) {
    return `jobclock can neither pause nor stop a ${ledger.kind}, so leave room for such a wait in its limit.`;
  }
  const limit = formatDuration(declared.timeoutSeconds ?? clocks.find(isNative)?.limitSeconds ?? 0);
  return `For a limit that pauses while it waits, replace the native one with the annotations jobclock.dev/timeout: "${limit}" and jobclock.dev/max-wait, and run jobclock serve --enforce.`;
}

const BY_FINDING: Partial<Record<FindingCode, (ledger: Ledger) => string | undefined>> = {
  "deadline-spent-waiting": fairTimeoutAdvice,
  "killed-on-resume": () =>
    "Raise or remove activeDeadlineSeconds before you resume a Job that was suspended for long. jobclock serve --pause-deadlines does that for you.",
  "would-be-killed-on-resume": () =>
    "Raise or remove activeDeadlineSeconds before you resume it. jobclock serve --pause-deadlines does that for you.",
  "run-once-restarted": () => "Run it as a Job with completionMode: Indexed and a headless Service.",
  "missed-runs": () =>
    "Set activeDeadlineSeconds below the CronJob's period, or concurrencyPolicy: Replace, so that one run cannot hold up the next.",
  "idle-gpus": () =>
    "Admit the gang all at once, with Kueue's waitForPodsReady or a gang scheduler, so that no rank holds GPUs alone.",
  "sidecar-outlives-work": () => "Make the proxy a native sidecar: an init container with restartPolicy: Always.",
  "oom-killed": ({ lostWork }) =>
    lostWork.some(({ code }) => code === "out-of-memory") ? undefined : "Raise the container's memory limit.",
};

function remediesFor(ledger: Ledger): Advice[] {
  const present = presentCauseOf(ledger);
  const causes = ledger.causes.filter((cause) => cause !== present && matters(ledger, cause.ms));
  // What made it fail needs mending, however little work that cost.
  const losses = lossTotalsOf(ledger).filter(
    ({ ms, code }) => matters(ledger, ms) || code === "out-of-memory" || ledger.outcome?.result === "failed",
  );
  const past = [
    ...causes.map((cause) => ({ ms: cause.ms, remedy: remedyForCause(ledger, cause) })),
    ...losses.map(({ ms, telling }) => ({ ms, remedy: remedyForLoss(ledger, telling) })),
  ].sort((a, b) => b.ms - a.ms);
  return [present && remedyForCause(ledger, present), ...past.map(({ remedy }) => remedy)].flatMap((remedy) =>
    remedy ? { ...remedy, text: `${remedy.text}${remedy.command ? ":" : "."}` } : [],
  );
}

/** What to do next, the most telling first. */
export function adviceFor(ledger: Ledger): Advice[] {
  const { intervals, findings } = ledger;
  const codes = new Set(findings.map(({ code }) => code as FindingCode));
  const forFindings = [...codes].flatMap((code) => BY_FINDING[code]?.(ledger) ?? []).map((text) => ({ text }));
  const unexplained = intervals.filter(({ cause, state }) => !cause && state !== "unknown");
  const forReasons = Object.entries(BY_REASON).flatMap(([reason, advise]) => {
    const ms = sumOf(unexplained, (part) => (part.reason === reason ? lengthOf(part) : 0));
    return ms > wallMsOf(ledger) * UNEXPLAINED_SHARE_MIN ? advise(shellWord(ledger.namespace, "NAMESPACE")) : [];
  });
  return [...remediesFor(ledger), ...forReasons, ...forFindings, ...captureAdviceFor(ledger)];
}

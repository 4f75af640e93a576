import { formatMs } from "../../model/duration.ts";
import { SKEW_MS_MAX } from "../../model/limits.ts";
import { formatBytes } from "../../model/quantity.ts";
import { plural } from "../../model/words.ts";
import type { PodLife } from "../pods/pod-life.ts";
import { happenings } from "../tree.ts";
import type { WorkloadView } from "../view.ts";
import type { Rule } from "./rule.ts";

/** A proxy that outlives the work by this long will not stop by itself. */
const LINGER_MS_MIN = 60_000;

/** A pod as it was known at the instant asked for. */
function asOf(pod: PodLife, atMs: number): PodLife {
  const hasEnded = (pod.ending?.atMs ?? 0) <= atMs;
  const history = pod.facts.history.filter(({ firstSeenMs = 0 }, index) => index === 0 || firstSeenMs <= atMs);
  const ranAtMs = (pod.ranAtMs ?? 0) <= atMs ? pod.ranAtMs : undefined;
  const isAsItIs = hasEnded && history.length === pod.facts.history.length && ranAtMs === pod.ranAtMs;
  return isAsItIs
    ? pod
    : { ...pod, facts: { ...pod.facts, history }, ranAtMs, ending: hasEnded ? pod.ending : undefined };
}

type Telling = (pod: PodLife, view: WorkloadView) => string | false | undefined;

const TELLINGS: Record<string, Telling> = {
  "sidecar-outlives-work": ({ facts, ending, deletedAtMs = Infinity }, { untilMs, atMs, tree }) => {
    // A pod that is a workload by itself ends with its work.
    const toMs = Math.min(facts.uid === tree.root.facts.uid ? atMs : untilMs, deletedAtMs);
    const lingeredMs = toMs - (ending?.atMs ?? Infinity);
    const lingers = facts.history.findLast(({ snapshot }) => snapshot.phase === "Running")?.snapshot.proxyRuns;
    const stopped = deletedAtMs === Infinity && facts.history.at(-1)?.snapshot.phase !== "Running";
    if (!lingers || stopped || lingeredMs < LINGER_MS_MIN) return undefined;
    return `kept a proxy running for ${formatMs(lingeredMs)} after its main containers had exited`;
  },
  "oom-killed": ({ facts }, { atMs }) => {
    for (const { snapshot } of facts.history) {
      const run = snapshot.runs?.find(({ reason, finishedAtMs = 0 }) => reason === "OOMKilled" && finishedAtMs <= atMs);
      if (!run) continue;
      const bytes = facts.head?.placement?.memoryLimits?.[run.container];
      const limit = bytes ? `, at its limit of ${formatBytes(bytes)}` : "";
      return `ran out of memory in container ${run.container}${limit} (OOMKilled, exit code ${run.exitCode})`;
    }
    return undefined;
  },
  interrupted: ({ facts, ending }) =>
    ending?.succeeded && happenings(facts, "evict").length > 0 && "exited 0, but after an eviction",
  "rejected-by-node": ({ ending, node = "its node" }) =>
    /^(OutOf|UnexpectedAdmissionError|NodeAffinity)/.test(ending?.reason ?? "") &&
    !ending?.succeeded &&
    `failed because the kubelet of ${node} refused it (${ending?.reason})`,
  "phase-changed": ({ facts, ending }) => {
    const phases = facts.history.map(({ snapshot }) => snapshot.phase);
    const finals = phases.filter((phase) => phase === "Succeeded" || phase === "Failed");
    return ending && finals[0] !== finals.at(-1) && `turned from ${finals[0]}, which stands, to ${finals.at(-1)}`;
  },
  "clock-skew": ({ createdAtMs, ranAtMs = Infinity }) => {
    const earlyMs = createdAtMs - ranAtMs;
    return earlyMs > SKEW_MS_MAX && `started ${formatMs(earlyMs)} before it was created, by its node's clock`;
  },
};

const CODES_AND_TELLINGS = Object.entries(TELLINGS);

/** One finding for all the pods of which the same can be said, in the words about the first. */
export const aboutPods: Rule = ({ view }) => {
  const pods = view.pods.filter((pod) => pod.createdAtMs <= view.untilMs).map((pod) => asOf(pod, view.atMs));
  return CODES_AND_TELLINGS.filter(([, tell]) => pods.some((pod) => tell(pod, view))).flatMap(([code, tell]) => {
    const told = pods.filter((pod) => tell(pod, view)).sort((a, b) => a.createdAtMs - b.createdAtMs);
    const [first] = told;
    const others = told.length > 1 ? `, as did ${plural(told.length - 1, "other")}` : "";
    return first ? { code, message: `Pod ${first.facts.name} ${tell(first, view)}${others}.` } : [];
  });
};

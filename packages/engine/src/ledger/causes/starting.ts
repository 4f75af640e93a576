// Why a pod took long to start.
import { obstacleIn } from "../../context/messages/kubelet.ts";
import type { Period } from "../../model/ledger.ts";
import { REACTION_MS_MAX } from "../../model/limits.ts";
import { lengthOf, type Span } from "../../model/spans.ts";
import { ascending, bisect, earliest, firstFrom } from "../../model/time.ts";
import type { PodLife } from "../pods/pod-life.ts";
import { happenings } from "../tree.ts";
import { oncePerPod } from "./per-pod.ts";
import { type Explained, type Scene, type Tense, tenseOf, type Why } from "./why.ts";

interface Step extends Period {
  why(t: Tense): Why;
}

function pulls({ facts, ranAtMs }: PodLife): Step[] {
  const events = happenings(facts, "explain").filter((event) => "topic" in event && /^pull/.test(event.topic));
  const runs = facts.history.flatMap(({ snapshot }) => snapshot.runs ?? []);
  const startsMs = ascending([ranAtMs, ...runs.map((run) => run.startedAtMs)]);
  return events.flatMap((event, index) => {
    if (!("topic" in event) || event.topic !== "pulling") return [];
    // Events get dropped, but no container starts before its image is there.
    const toMs = earliest([events[index + 1]?.atMs, firstFrom(startsMs, event.atMs)]) ?? Infinity;
    const why = (t: Tense): Why => {
      const obstacle = obstacleIn(event.message);
      const image = obstacle?.is === "image" ? obstacle.image : undefined;
      const summary = `${image ? `The image ${image}` : "An image"} ${t("is", "was")} being pulled.`;
      return { code: "image", side: "unknown", summary, by: [], detail: { image } };
    };
    return { fromMs: event.atMs, toMs, why };
  });
}

function initRuns({ facts }: PodLife): Step[] {
  const runs = facts.history.flatMap(
    ({ snapshot }) => snapshot.runs?.filter(({ init, sidecar }) => init && !sidecar) ?? [],
  );
  return [...Map.groupBy(runs, (run) => `${run.container} ${run.startedAtMs}`).values()].flatMap((sightings) => {
    const { container, startedAtMs: fromMs } = sightings[0] ?? {};
    if (fromMs === undefined) return [];
    const why = (t: Tense): Why => {
      const summary = `The init container ${container} ${t("is", "was")} still running.`;
      return { code: "init", side: "workload", summary, by: [], detail: { container, pod: facts.name } };
    };
    return { fromMs, toMs: earliest(sightings.map((run) => run.finishedAtMs)) ?? Infinity, why };
  });
}

/** In the order of their starts. By `doneMs`, the step and all before it were over. */
const stepsOf = oncePerPod((pod) => {
  let doneMs = 0;
  const steps = [...pulls(pod), ...initRuns(pod)].sort((a, b) => a.fromMs - b.fromMs);
  return steps.map((step) => {
    doneMs = Math.max(doneMs, step.toMs);
    return { ...step, doneMs };
  });
});

/** The pulls and init containers that took a noticeable part of a start. */
export function whyStarting(scene: Scene, part: Span, pod: PodLife): Explained[] {
  const steps = stepsOf(pod);
  const first = bisect(steps, ({ doneMs }) => doneMs > part.fromMs);
  const end = bisect(steps, (step) => step.fromMs >= part.toMs);
  const parts: Explained[] = [];
  let fromMs = part.fromMs;
  for (const step of steps.slice(first, end)) {
    const period = { fromMs: Math.max(fromMs, step.fromMs), toMs: Math.min(step.toMs, part.toMs) };
    if (lengthOf(period) <= REACTION_MS_MAX) continue;
    if (period.fromMs > fromMs) parts.push({ fromMs, toMs: period.fromMs });
    parts.push({ ...period, why: step.why(tenseOf(scene, period)) });
    fromMs = period.toMs;
  }
  return fromMs < part.toMs ? [...parts, { fromMs, toMs: part.toMs }] : parts;
}

import { groupBy, sumOf } from "../../model/collections.ts";
import { formatMs } from "../../model/duration.ts";
import { REACTION_MS_MAX, SKEW_MS_MAX } from "../../model/limits.ts";
import { lengthOf, overlapMs, overlapping } from "../../model/spans.ts";
import { plural } from "../../model/words.ts";
import type { PodLife } from "../pods/pod-life.ts";
import { happenings } from "../tree.ts";
import type { WorkloadView } from "../view.ts";
import type { Rule } from "./rule.ts";

/** A proxy that outlives the work by this long will not stop by itself. */
const LINGER_MS_MIN = 60_000;

export const neverRan: Rule = ({ ledger: { outcome, totalsMs, createdAtMs, drawnToMs }, view }) => {
  if (!outcome || outcome.result === "succeeded" || totalsMs.running > 0) return [];
  const wallMs = drawnToMs - createdAtMs;
  if (totalsMs.unknown > 0 || (wallMs === 0 && !view.tree.root.watched)) return [];
  // A container can start and fail within one second, which no interval shows.
  const ran = ({ attempts }: WorkloadView["slots"][number]) =>
    attempts.some(({ ranAtMs = Infinity }) => ranAtMs <= drawnToMs);
  const ranUnseen = view.gang ? view.slots.length > 0 && view.slots.every(ran) : view.slots.some(ran);
  if (ranUnseen && !view.tree.root.adapter?.follows) return [];
  return [{ code: "never-ran", message: `It ended after ${formatMs(wallMs)} without ever running.` }];
};

export const runOnceRestarted: Rule = ({ view }) => {
  if (!view.tree.root.adapter?.runOnce) return [];
  const restarted = view.slots.filter(({ attempts }) => {
    const done = attempts.findIndex((pod) => pod.ending?.succeeded);
    return done >= 0 && attempts.some((pod, index) => (index > done ? pod.ranAtMs : pod.rerunAtMs) !== undefined);
  });
  if (!restarted.length) return [];
  const message = `${restarted.length} of ${plural(view.slots.length, "ordinal")} started again after exiting 0, as a StatefulSet's pods always do; an Indexed Job runs each index once.`;
  return [{ code: "run-once-restarted", message }];
};

export const idleGpus: Rule = ({ ledger }) => {
  if (!ledger.gang) return [];
  const heldUp = ledger.intervals.filter(({ state }) => ["blocked", "gated", "stuck", "backoff"].includes(state));
  const idle = ledger.accelerators.filter(({ use }) => use === "idle");
  return [...groupBy(idle, (use) => use.resource)].flatMap(([resource, uses]) => {
    const idleMs = sumOf(uses, (use) => use.amount * sumOf(overlapping(heldUp, use), (part) => overlapMs(part, use)));
    const during = new Set(uses.flatMap((use) => overlapping(heldUp, use)));
    const wallMs = sumOf(during, lengthOf);
    if (wallMs <= REACTION_MS_MAX) return [];
    const mean = Number((idleMs / wallMs).toFixed(1));
    const amount = Number.isInteger(mean) ? mean : `an average of ${mean}`;
    const message = `Placed pods held ${amount} ${resource} idle for ${formatMs(wallMs)} (${Math.round(idleMs / 1000)} GPU-seconds) while the gang could not run.`;
    return { code: "idle-gpus", message };
  });
};

/** One finding for all the pods of which `tell` has something to say, in the words about the first. */
const aboutPods =
  (code: string, tell: (pod: PodLife, untilMs: number) => string | false | undefined): Rule =>
  ({ view }) => {
    const told = view.pods.filter((pod) => pod.createdAtMs <= view.untilMs && tell(pod, view.untilMs));
    const [first] = told.sort((a, b) => a.createdAtMs - b.createdAtMs);
    const others = told.length > 1 ? `, as did ${plural(told.length - 1, "other")}` : "";
    return first ? [{ code, message: `Pod ${first.facts.name} ${tell(first, view.untilMs)}${others}.` }] : [];
  };

export const POD_RULES: Rule[] = [
  aboutPods("sidecar-outlives-work", ({ facts, ending, deletedAtMs = Infinity }, untilMs) => {
    const lingeredMs = Math.min(untilMs, deletedAtMs) - (ending?.atMs ?? Infinity);
    const lingers = facts.history.findLast(({ snapshot }) => snapshot.phase === "Running")?.snapshot.proxyRuns;
    const stopped = deletedAtMs === Infinity && facts.history.at(-1)?.snapshot.phase !== "Running";
    if (!lingers || stopped || lingeredMs < LINGER_MS_MIN) return undefined;
    return `kept a proxy running for ${formatMs(lingeredMs)} after its main containers had exited`;
  }),
  aboutPods("oom-killed", ({ facts }) => {
    const run = facts.history
      .flatMap(({ snapshot }) => snapshot.runs ?? [])
      .find(({ reason }) => reason === "OOMKilled");
    return run && `ran out of memory in container ${run.container} (OOMKilled, exit code ${run.exitCode})`;
  }),
  aboutPods(
    "interrupted",
    ({ facts, ending }) =>
      ending?.succeeded && happenings(facts, "evict").length > 0 && "exited 0, but after an eviction",
  ),
  aboutPods(
    "rejected-by-node",
    ({ ending, node = "its node" }) =>
      /^(OutOf|UnexpectedAdmissionError|NodeAffinity)/.test(ending?.reason ?? "") &&
      !ending?.succeeded &&
      `failed because the kubelet of ${node} refused it (${ending?.reason})`,
  ),
  aboutPods("phase-changed", ({ facts }) => {
    const finals = facts.history
      .map(({ snapshot }) => snapshot.phase)
      .filter((phase) => /Succeeded|Failed/.test(phase ?? ""));
    return finals[0] !== finals.at(-1) && `turned from ${finals[0]}, which stands, to ${finals.at(-1)}`;
  }),
  aboutPods("clock-skew", ({ createdAtMs, ranAtMs = Infinity }) => {
    const earlyMs = createdAtMs - ranAtMs;
    return earlyMs > SKEW_MS_MAX && `started ${formatMs(earlyMs)} before it was created, by its node's clock`;
  }),
];

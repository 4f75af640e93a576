import type { KindAdapter } from "../kinds/adapter.ts";
import { SILENCE_MS_MAX } from "../model/limits.ts";
import { clip, doubt, overlapping, type Span, span, strongest } from "../model/spans.ts";
import { latest } from "../model/time.ts";
import { endingOf } from "./ending.ts";
import { phasesOf } from "./phases.ts";
import { evidenceFor } from "./tree.ts";
import type { WorkloadView } from "./view.ts";

type Follows = NonNullable<KindAdapter["follows"]>;

const within = (spans: Span[], period: { fromMs: number; toMs: number }): Span[] =>
  overlapping(spans, period).map((whole) => clip(whole, period.fromMs, period.toMs));

/** Lays troubles over the time in which the leader runs. */
function troubled(led: Span[], troubles: Span[]): Span[] {
  const disjoint = strongest(troubles, ({ state }) => (state === "stuck" ? 0 : 1));
  const during = led.flatMap((whole) => (whole.state === "running" ? within(disjoint, whole) : []));
  return during.length ? strongest([...during, ...led], ({ state }) => (state === "running" ? 1 : 0)) : led;
}

/** A submitter that has failed for good leaves the leader with nothing to do, and the controller may not notice. */
function failedSubmitters(
  { tree, pods }: WorkloadView,
  { role, container }: NonNullable<Follows["submitter"]>,
): Span[] {
  const stuck = (fromMs: number, toMs: number | undefined, what: string, evidence?: string) =>
    span(fromMs, toMs ?? Infinity, "stuck", {
      reason: "SubmitterFailed",
      message: `its submitter, ${what}, has failed`,
      evidence,
    });
  const ofJobs = tree.owners.flatMap((owner) => {
    const { facts, parent, deletedAtMs } = owner;
    const ending = parent?.adapter?.childRoles?.[facts.kind] === role ? endingOf(owner, tree.newestMs) : undefined;
    if (ending?.outcome.result !== "failed") return [];
    return stuck(ending.atMs, deletedAtMs, `${facts.kind} ${facts.name}`, ending.evidence);
  });
  const ofContainers = pods.flatMap(({ facts, ending }) => {
    const last = facts.history.at(-1);
    const run = last?.snapshot.runs?.findLast((one) => one.container === container);
    if (!run?.exitCode || run.finishedAtMs === undefined || facts.head?.placement?.restartPolicy !== "Never") return [];
    return stuck(run.finishedAtMs, ending?.atMs, `container ${container}`, evidenceFor(facts, last));
  });
  return [...ofJobs, ...ofContainers];
}

/** It follows its leader, unless every worker lacks a place, or its phase says that the work has not begun. */
function following(view: WorkloadView, { leader, submitter }: Follows): Span[] {
  const { facts, snapshot, adapter, createdAtMs } = view.tree.core;
  const isWorker = (role: string) => role !== leader && role !== submitter?.role;
  const isBorrowing = snapshot.borrowsLeader && !view.slots.some(({ role }) => role === leader);
  const borrowed = isBorrowing && [
    span(createdAtMs, Infinity, "running", { evidence: evidenceFor(facts, facts.history.at(-1)) }),
  ];
  const led = borrowed ? doubt(borrowed, view.gaps) : view.spansOf((role) => role === leader);
  const unplaced = view.spansOf(isWorker).filter(({ state }) => state === "blocked");
  const failed = submitter ? failedSubmitters(view, submitter) : [];
  const working = troubled(led, [...unplaced, ...failed]);
  const stateInPhase = adapter?.stateInPhase;
  if (!stateInPhase) return working;

  const assembling = troubled(borrowed ? led : view.spansOf((role) => role !== submitter?.role, true), failed);
  return phasesOf(view.tree.core).flatMap((phase) => {
    if (phase.name !== undefined && stateInPhase[phase.name] === "running") return within(working, phase);
    return within(phase.name === undefined ? led : assembling, phase).map((part): Span => {
      if (part.state !== "running") return part;
      if (phase.name === undefined) return span(part.fromMs, part.toMs, "unknown", { reason: "NoHistory" });
      return {
        ...part,
        state: stateInPhase[phase.name] ?? "starting",
        patienceMs: borrowed ? SILENCE_MS_MAX : undefined,
      };
    });
  });
}

/** Up to when more pods were to come, so that a time without any was not the end of the work. */
function lastPodDueMs({ tree, pods, ending, atMs }: WorkloadView): number {
  const { core, owners } = tree;
  const children = new Set(
    owners.filter(({ parent, adapter }) => parent === core && !adapter?.admits).map(({ facts }) => facts.name),
  );
  const mayMakeMore = core.adapter?.hasSteps || children.size < (core.snapshot.parts ?? 0);
  const isOpen = !ending || ending.atMs > atMs;
  return mayMakeMore && isOpen ? Infinity : (latest(pods.map((pod) => pod.createdAtMs)) ?? 0);
}

/** The workload's states as its pods give them, in the way that its kind asks for. */
export function combinedSpans(view: WorkloadView): Span[] {
  const follows = view.tree.core.adapter?.follows;
  if (follows) return following(view, follows);
  const dueMs = lastPodDueMs(view);
  return view.spansOf().map((part) => {
    const isBetweenSteps = part.state === "finishing" && part.fromMs < dueMs;
    return isBetweenSteps ? { ...part, state: "starting", patienceMs: SILENCE_MS_MAX } : part;
  });
}

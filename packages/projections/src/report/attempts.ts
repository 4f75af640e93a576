import {
  type Attempt,
  formatInstant,
  type Ledger,
  type LostWork,
  overlapMs,
  overlapping,
  sumOf,
} from "@jobclock/engine";
import { holds, periodOf, type Window } from "../sheet/index.ts";
import { labelsOf, lostWorkBy } from "../summary/index.ts";
import type { Column } from "./tables.ts";

export interface AttemptRow {
  ledger: Ledger;
  labels: string;
  attempt: Attempt;
  /** From 1, within its slot. */
  number: number;
  isOver: boolean;
  lost: LostWork[];
  model: string | undefined;
}

/**
 * The attempts that ended in the window, each whole, so that windows that touch give each attempt once. One that goes on
 * is given only if the window has no end.
 */
export function attemptRowsOf(ledger: Ledger, window: Window): AttemptRow[] {
  const labels = JSON.stringify(labelsOf(ledger));
  const lostBy = lostWorkBy(ledger);
  const models = new Map(ledger.accelerators.map(({ node, model, resource }) => [node, model ?? resource]));
  let number = 0;
  return ledger.attempts.flatMap((attempt, index) => {
    const { slot, node = "", toMs, ending, gpuMs } = attempt;
    number = ledger.attempts[index - 1]?.slot === slot ? number + 1 : 1;
    const isOver = ledger.state === "ended" || ending !== undefined;
    if (isOver ? !holds(periodOf(window), toMs) : window.untilMs !== undefined) return [];
    return { ledger, labels, attempt, number, isOver, lost: lostBy(attempt), model: gpuMs && models.get(node) };
  });
}

/** What the workload waited for longest, before this pod ran. */
function waitCauseOf({ ledger, attempt: { fromMs, toMs, ranAtMs = toMs } }: AttemptRow): string | undefined {
  const wait = { fromMs, toMs: ranAtMs };
  const byCause = Map.groupBy(overlapping(ledger.intervals, wait), ({ cause }) => cause);
  byCause.delete(undefined);
  const totals = [...byCause].map(([cause, parts]) => ({ cause, ms: sumOf(parts, (part) => overlapMs(part, wait)) }));
  return totals.sort((a, b) => b.ms - a.ms)[0]?.cause;
}

const instant = (ms: number | undefined) => (ms === undefined ? undefined : formatInstant(ms));

const gpuSeconds = (use: "running" | "lost" | "idle" | "unknown") => (row: AttemptRow) =>
  (row.attempt.gpuMs?.[use] ?? 0) / 1000;

const CELLS: Record<string, Column<AttemptRow>["cell"]> = {
  cluster: ({ ledger }) => ledger.cluster,
  namespace: ({ ledger }) => ledger.namespace,
  kind: ({ ledger }) => ledger.kind,
  name: ({ ledger }) => ledger.name,
  uid: ({ ledger }) => ledger.uid,
  owner_kind: ({ ledger }) => ledger.owner?.kind,
  owner: ({ ledger }) => ledger.owner?.name,
  queue: ({ ledger }) => ledger.queue,
  cluster_queue: ({ ledger }) => ledger.clusterQueue,
  labels: ({ labels }) => labels,
  slot: ({ attempt }) => attempt.slot,
  attempt: ({ number }) => number,
  pod: ({ attempt }) => attempt.pod,
  pod_uid: ({ attempt }) => attempt.uid,
  node: ({ attempt }) => attempt.node,
  created_at: ({ attempt }) => instant(attempt.fromMs),
  placed_at: ({ attempt }) => instant(attempt.placedAtMs),
  ran_at: ({ attempt }) => instant(attempt.ranAtMs),
  ended_at: ({ attempt, isOver }) => instant(isOver ? attempt.toMs : undefined),
  ending: ({ attempt }) => attempt.ending?.reason,
  exit_code: ({ attempt }) => attempt.ending?.exitCode,
  cause: (row) => row.lost.at(-1)?.code ?? waitCauseOf(row),
  wait_cause: waitCauseOf,
  lost_to: ({ lost }) => lost.at(-1)?.code,
  lost_seconds: ({ lost }) => sumOf(lost, ({ ms }) => ms) / 1000,
  gpu_model: ({ model }) => model,
  gpu_seconds_used: gpuSeconds("running"),
  gpu_seconds_lost: gpuSeconds("lost"),
  gpu_seconds_idle: gpuSeconds("idle"),
  gpu_seconds_unknown: gpuSeconds("unknown"),
};

export const ATTEMPT_COLUMNS: Column<AttemptRow>[] = Object.entries(CELLS).map(([title, cell]) => ({ title, cell }));

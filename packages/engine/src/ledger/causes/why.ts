import type { Cause, Culprit } from "../../model/causes.ts";
import type { Period } from "../../model/ledger.ts";
import type { Neighbours } from "../../model/neighbours.ts";
import type { Span } from "../../model/spans.ts";
import type { WorkloadView } from "../view.ts";

/** The cause of one stretch of waiting. */
export type Why = Pick<Cause, "code" | "side" | "summary" | "by" | "detail">;

export interface Explained extends Period {
  why?: Why | undefined;
}

/** A part of the timeline in which neither the words nor the cause change. */
export type Piece = Span & Explained;

/** What every rule may look at. */
export interface Scene {
  view: WorkloadView;
  neighbours: Neighbours;
  namespace: string;
  /** The instant asked for, if the workload had not ended by then. */
  nowMs?: number | undefined;
}

export const isCurrent = ({ nowMs = Infinity }: Scene, { toMs }: Period): boolean => toMs >= nowMs;

/** Picks between two wordings: that of a wait which lasts, and that of one which is over. */
export type Tense = (present: string, past: string) => string;

export const tenseOf = (scene: Scene, period: Period): Tense =>
  isCurrent(scene, period) ? (present) => present : (_, past) => past;

export const clusterObject = (kind: string, name: string): Culprit => ({ kind, namespace: "", name });

export const nodesNamed = (names: (string | undefined)[]): Culprit[] =>
  names.flatMap((name) => (name ? clusterObject("Node", name) : []));

/** Cuts a period where each entry begins. The first stands for the time before it. */
export function cutAt<Entry extends { fromMs: number }>(
  period: Period,
  entries: readonly Entry[],
): (Period & { entry: Entry })[] {
  return entries.flatMap((entry, index) => {
    const fromMs = index ? Math.max(period.fromMs, entry.fromMs) : period.fromMs;
    const toMs = Math.min(period.toMs, entries[index + 1]?.fromMs ?? Infinity);
    return fromMs < toMs ? { fromMs, toMs, entry } : [];
  });
}

import {
  isWaiting,
  type LossCode,
  overlapping,
  type Period,
  type Side,
  STATES,
  type State,
  sumOf,
} from "@jobclock/engine";
import type { DeviceUse, Span, Summary } from "../summary/index.ts";
import { NONE, type PieceKey, SEVERAL } from "./keys.ts";
import { type Count, measureText } from "./measures.ts";
import { msAt, type PlacedSpan, placedSpansOf } from "./places.ts";

/** Some of one measure, which falls into one row under every key but those of time. A count has no length. */
export interface Piece extends Period, Record<PieceKey, string> {
  /** See `measureText`. */
  measure: string;
  /** See `weighed`. */
  low: number;
  high: number;
}

const SIDE_OF_LOSS: Record<LossCode, Side> = {
  preempted: "cluster",
  evicted: "cluster",
  "node-lost": "cluster",
  "out-of-memory": "workload",
  crashed: "workload",
  deadline: "workload",
  suspended: "workload",
  deleted: "unknown",
};

/** A deadline that waiting used up took the work for whoever caused most of that wait. */
function sideOfLoss(code: LossCode, { kill, spans }: Summary): Side {
  if (code !== "deadline" || !kill?.spentWaiting) return SIDE_OF_LOSS[code];
  const waitedOn = (side: Side) =>
    sumOf(spans, ([state, seconds, , , own]) => (isWaiting(state) && (own ?? "unknown") === side ? seconds : 0));
  return (
    (["unknown", "cluster", "workload"] satisfies Side[]).sort((a, b) => waitedOn(b) - waitedOn(a))[0] ?? "unknown"
  );
}

const TIME = Object.fromEntries(STATES.map((state) => [state, measureText(["time", state])])) as Record<State, string>;

const counting = (what: Count): string => measureText(["count", what]);

const soleOf = (names: Set<string> | Map<string, unknown>): string =>
  names.size > 1 ? SEVERAL : (names.keys().next().value ?? NONE);

const modelOf = ([, , , , , resource, model]: DeviceUse): string => model ?? resource;

const reasonOf = ([state, , reason]: Span): string => (reason ? `${state}/${reason}` : state);

/** Cuts one summary up. */
class Cutter {
  readonly pieces: Piece[] = [];
  readonly #summary: Summary;
  readonly #spans: PlacedSpan[];
  readonly #model: string;

  constructor(summary: Summary) {
    this.#summary = summary;
    this.#spans = placedSpansOf(summary);
    this.#model = soleOf(new Set(summary.devices?.map(modelOf)));
  }

  cutTime(): void {
    const { createdAtMs } = this.#summary;
    if (!this.#spans.length) this.#add(TIME.unknown, createdAtMs, createdAtMs, undefined, NONE);
    for (const { fromMs, toMs, span, nodes } of this.#spans) {
      if (!nodes.size) this.#add(TIME[span[0]], fromMs, toMs, span, NONE);
      const whole = sumOf(nodes.values(), Number);
      let dealt = 0;
      for (const [node, weight] of nodes) {
        const piece = this.#add(TIME[span[0]], fromMs, toMs, span, node);
        piece.low = dealt / whole;
        dealt += weight;
        piece.high = dealt / whole;
      }
    }
  }

  cutDevices(): void {
    for (const device of this.#summary.devices ?? []) {
      const [from, to, node, amount, use, resource, , lostTo] = device;
      const measure = measureText(["gpu", use, resource, modelOf(device), lostTo]);
      const held = { fromMs: msAt(this.#summary, from), toMs: msAt(this.#summary, to) };
      for (const { fromMs, toMs, span } of overlapping(this.#spans, held)) {
        const piece = this.#add(measure, Math.max(fromMs, held.fromMs), Math.min(toMs, held.toMs), span, node, lostTo);
        piece.high = amount;
        piece["gpu-model"] = modelOf(device);
      }
    }
  }

  cutLosses(): void {
    for (const [at, node, seconds, code] of this.#summary.losses ?? []) {
      const atMs = msAt(this.#summary, at);
      this.#add(measureText(["loss", code]), msAt(this.#summary, at - seconds), atMs, ["running", 0], node, code);
      if (code === "preempted") this.#add(counting("preemptions"), atMs, atMs, ["running", 0], node, code);
    }
    for (const [at, node, pods, lostTo] of this.#summary.retries ?? []) {
      const atMs = msAt(this.#summary, at);
      this.#add(counting("retries"), atMs, atMs, this.#spanBefore(atMs)?.span, node, lostTo).high = pods;
    }
  }

  cutEnding(): void {
    const { kill, outcome, drawnToMs, losses } = this.#summary;
    const count = (what: Count, atMs: number) => {
      const before = this.#spanBefore(atMs);
      // A wait with a cause of its own says more than the loss of an earlier attempt.
      const hasWaited = before && (before.span[3] || !before.nodes.size);
      const loss = hasWaited ? undefined : losses?.findLast(([at]) => msAt(this.#summary, at) >= (before?.fromMs ?? 0));
      this.#add(
        counting(what),
        atMs,
        atMs,
        before?.span,
        loss?.[1] ?? (before ? soleOf(before.nodes) : NONE),
        loss?.[3],
      );
    };
    if (kill) count("deadlineKills", kill.atMs);
    if (kill?.spentWaiting) count("killsSpentWaiting", kill.atMs);
    if (kill?.pausable) count("killsPausable", kill.atMs);
    if (outcome?.result === "failed") count("failures", drawnToMs);
  }

  #spanBefore(atMs: number): PlacedSpan | undefined {
    return overlapping(this.#spans, { fromMs: atMs - 1, toMs: atMs })[0];
  }

  #add(measure: string, fromMs: number, toMs: number, span: Span | undefined, node: string | null, lostTo?: LossCode) {
    const piece: Piece = {
      measure,
      fromMs,
      toMs,
      low: 0,
      high: 1,
      reason: span ? reasonOf(span) : NONE,
      cause: lostTo ?? span?.[3] ?? NONE,
      side: lostTo ? sideOfLoss(lostTo, this.#summary) : (span?.[4] ?? NONE),
      node: node || NONE,
      "gpu-model": this.#model,
    };
    this.pieces.push(piece);
    return piece;
  }
}

/** All that a workload adds to a report. The pieces of its states come first and in order, and there is at least one. */
export function piecesOf(summary: Summary): Piece[] {
  const cutter = new Cutter(summary);
  cutter.cutTime();
  cutter.cutDevices();
  cutter.cutLosses();
  cutter.cutEnding();
  return cutter.pieces;
}

import { rejectionIn } from "../../context/messages/scheduler.ts";
import { getOrAdd } from "../../model/collections.ts";
import type { Interval, Period } from "../../model/ledger.ts";
import { clip, overlapMs, overlapping, type Span, span } from "../../model/spans.ts";
import { bisect } from "../../model/time.ts";
import type { PodLife } from "../pods/pod-life.ts";
import { nameOfSlot, type SlotLife } from "../slots.ts";
import type { WorkloadView } from "../view.ts";

export interface Blamed {
  part: Span;
  pod?: PodLife | undefined;
}

type Turn = Period & { pod: PodLife; own: Span; slot: string };

const isAlike = (a: Span, b: Span): boolean => a.state === b.state && a.reason === b.reason;

/** At each instant, the pod that has been in this state longest. Volcano tells most of a gang only that it is not whole. */
function turnsIn({ slots }: WorkloadView, like: Span): Turn[] {
  const all = slots.flatMap((slot) =>
    slot.attempts.flatMap((pod) =>
      pod.spans.filter((own) => isAlike(own, like)).map((own) => ({ pod, own, slot: nameOfSlot(slot) })),
    ),
  );
  const telling = all.filter(({ own }) => rejectionIn(own.message)?.objections.length !== 0);
  const turns: Turn[] = [];
  for (const turn of (telling.length ? telling : all).sort(
    (a, b) => a.own.fromMs - b.own.fromMs || b.own.toMs - a.own.toMs,
  )) {
    const fromMs = Math.max(turn.own.fromMs, turns.at(-1)?.toMs ?? 0);
    if (fromMs < turn.own.toMs) turns.push({ ...turn, fromMs, toMs: turn.own.toMs });
  }
  return turns;
}

/** Finds the pod that each part of a workload's timeline is about. */
export function blamer(view: WorkloadView): (whole: Span) => Blamed[] {
  const turnsByReason = new Map<string, Turn[]>();
  let slots: Map<string | undefined, SlotLife> | undefined;

  function inSlot(part: Span): Blamed {
    slots ??= new Map(view.slots.map((slot) => [nameOfSlot(slot), slot]));
    const attempts = slots.get(part.slot)?.attempts ?? [];
    const pod = attempts[bisect(attempts, ({ createdAtMs }) => createdAtMs > part.fromMs) - 1];
    return { part, pod: overlapping(pod?.spans ?? [], part).some((own) => isAlike(own, part)) ? pod : undefined };
  }

  return (whole) => {
    if (!view.gang || (whole.state !== "blocked" && whole.state !== "stuck")) return [inSlot(whole)];
    const turns = getOrAdd(turnsByReason, `${whole.state} ${whole.reason}`, () => turnsIn(view, whole));
    const blamed: Blamed[] = [];
    let fromMs = whole.fromMs;
    for (const { pod, own, slot, ...turn } of overlapping(turns, whole)) {
      if (turn.fromMs > fromMs) blamed.push(inSlot(clip(whole, fromMs, turn.fromMs)));
      const toMs = Math.min(turn.toMs, whole.toMs);
      blamed.push({
        pod,
        part: span(Math.max(fromMs, turn.fromMs), toMs, whole.state, { ...own, slot, weak: whole.weak }),
      });
      fromMs = toMs;
    }
    return fromMs < whole.toMs ? [...blamed, inSlot(clip(whole, fromMs, whole.toMs))] : blamed;
  };
}

/** Names, in each interval in which a gang was held up, the slot that did so longest, and counts the others. */
export function nameLongestHoldUps({ slots }: WorkloadView, pieces: Span[], intervals: Interval[]): void {
  const heldUp = intervals.filter(({ heldUpBy }) => heldUpBy);
  const timesMs = new Map<Interval, Map<string, number>>(heldUp.map((interval) => [interval, new Map()]));
  const count = (part: Span, slot: string, combine: (a: number, b: number) => number) => {
    for (const interval of overlapping(heldUp, part)) {
      const bySlot = timesMs.get(interval);
      if (interval.state === part.state) bySlot?.set(slot, combine(bySlot.get(slot) ?? 0, overlapMs(interval, part)));
    }
  };
  if (!heldUp.length) return;
  for (const slot of slots) {
    for (const part of slot.attempts.flatMap(({ spans }) => spans)) count(part, nameOfSlot(slot), (a, b) => a + b);
  }
  // Between two of its pods, only the timeline tells of a slot.
  for (const piece of pieces) if (piece.slot && !piece.weak) count(piece, piece.slot, Math.max);
  for (const [interval, bySlot] of timesMs) {
    for (const [slot, ms] of bySlot) if (ms > (bySlot.get(interval.heldUpBy ?? "") ?? 0)) interval.heldUpBy = slot;
    if (bySlot.size > 1) interval.heldUpByOthers = bySlot.size - 1;
  }
}

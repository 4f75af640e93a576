import type { Attempt } from "../model/ledger.ts";
import type { PodLife } from "./pods/pod-life.ts";
import { nameOfSlot, type SlotLife } from "./slots.ts";

/** A slot's pods as they stood at an instant, each with what the ledger says of it. */
export function attemptsIn(
  slot: SlotLife,
  untilMs: number,
  gpuMsByPod?: Map<string, Attempt["gpuMs"]>,
): { pod: PodLife; attempt: Attempt }[] {
  const ifPast = (ms: number | undefined) => (ms !== undefined && ms <= untilMs ? ms : undefined);
  return slot.attempts
    .filter((pod) => pod.createdAtMs <= untilMs)
    .map((pod) => {
      const ending = (pod.ending?.atMs ?? 0) <= untilMs ? pod.ending : undefined;
      const attempt = {
        slot: nameOfSlot(slot),
        pod: pod.facts.name,
        uid: pod.facts.uid,
        node: (pod.placedAtMs ?? 0) <= untilMs ? pod.node : undefined,
        fromMs: pod.createdAtMs,
        toMs: ending?.atMs ?? untilMs,
        placedAtMs: ifPast(pod.placedAtMs),
        ranAtMs: ifPast(pod.ranAtMs),
        ending: ending && { succeeded: ending.succeeded, reason: ending.reason, exitCode: ending.exitCode },
        gpuMs: gpuMsByPod?.get(pod.facts.uid),
      };
      return { pod, attempt };
    });
}

import type { EventSignal } from "../model/facts.ts";

/** The reasons of Events that change no state and only say why, by the kind that they are about. */
const TOPICS = new Map<string, string>([
  ["Pod TriggeredScaleUp", "scale-up"],
  ["CronJob JobAlreadyActive", "run-skipped"],
]);

export function explanationIn(kind: string, reason: string, _message: string): EventSignal | undefined {
  const topic = TOPICS.get(`${kind} ${reason}`);
  return topic === undefined ? undefined : { did: "explain", topic };
}

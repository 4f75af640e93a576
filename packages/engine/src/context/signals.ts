import type { EventSignal } from "../model/facts.ts";

export type Topic = "scale-up" | "pulling" | "pulled" | "claim" | "disruption";

/** The reasons of Events about a pod that change no state, and only say why it waited or ended. */
const TOPICS = new Map<string, Topic>([
  ["TriggeredScaleUp", "scale-up"],
  ["NotTriggerScaleUp", "scale-up"],
  ["FailedScaleUp", "scale-up"],
  ["Nominated", "scale-up"],
  ["Pulling", "pulling"],
  ["Pulled", "pulled"],
  ["FailedResourceClaimCreation", "claim"],
  ["ScaleDown", "disruption"],
  ["Evict", "disruption"],
  ["Preempting", "disruption"],
]);

export function explanationIn(kind: string, reason: string, message: string): EventSignal | undefined {
  const topic = kind === "Pod" ? TOPICS.get(reason) : undefined;
  // Nearly every pod has this one, and it ends no wait.
  if (topic === undefined || (topic === "pulled" && !message) || message.includes("already present on machine"))
    return undefined;
  return { did: "explain", topic };
}

import type { EventSignal } from "../model/facts.ts";
import { restateDelay } from "./messages/queue.ts";

export type Topic = "scale-up" | "pulling" | "pulled" | "claim" | "disruption" | "queue";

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

const QUEUE_EVENTS = new Set(["Workload Pending", "PodGroup Unschedulable"]);

export function explanationIn(kind: string, reason: string, message: string): EventSignal | undefined {
  if (kind !== "Pod")
    return QUEUE_EVENTS.has(`${kind} ${reason}`) && restateDelay(message)
      ? { did: "explain", topic: "queue" }
      : undefined;
  const topic = TOPICS.get(reason);
  // Nearly every pod has this one, and it ends no wait.
  if (topic === undefined || (topic === "pulled" && !message) || message.includes("already present on machine"))
    return undefined;
  return { did: "explain", topic };
}

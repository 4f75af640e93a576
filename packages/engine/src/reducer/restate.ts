import { restateScaleUp } from "../context/messages/autoscaler.ts";
import { isControllerSentence } from "../context/messages/controllers.ts";
import { restateDisruption } from "../context/messages/disruption.ts";
import { restateObstacle } from "../context/messages/kubelet.ts";
import { restateControllerMessage, restateRejection } from "../context/messages/stored.ts";
import type { Condition } from "../model/conditions.ts";
import type { EventSignal } from "../model/facts.ts";
import type { Pod } from "../model/pod.ts";
import { isPod, type KubeObject, type LogRecord } from "../model/record.ts";
import type { Restate } from "../model/shape.ts";
import { type Event, signalOf } from "./read-event.ts";
import { isWaitingMessageSafe } from "./read-pod.ts";

const UNKNOWN_REJECTION = "no node fits, in words that are not kept";

const BY_TOPIC: Record<string, Restate> = {
  "scale-up": restateScaleUp,
  disruption: restateDisruption,
  pulled: () => "Successfully pulled image",
};

/** For Events about a pod. Where the signal rests on the words, what stands in for them gives the same one. */
const BY_DEED: Partial<Record<EventSignal["did"], Restate>> = {
  // Karpenter refuses under the scheduler's own reason.
  reject: (message) => restateScaleUp(message) ?? restateRejection(message) ?? UNKNOWN_REJECTION,
  place: (message) => / to [\w.-]+$/.exec(message)?.[0].replace(/^/, "Assigned"),
  crash: () => "Back-off restarting failed container",
  stick: restateObstacle,
  "fail-setup": restateObstacle,
  evict: restateDisruption,
  "mark-for-deletion": (message) => restateDisruption(message) ?? "Marking for deletion",
};

function restateEvent(event: Event, message: string): string | undefined {
  const signal = signalOf(event);
  // Failed probes, hooks and starts quote commands and their output.
  if (!signal) return undefined;
  if (event.involvedObject?.kind !== "Pod") return restateControllerMessage(message);
  if (isControllerSentence(message)) return message;
  return (signal.did === "explain" ? (BY_TOPIC[signal.topic] ?? restateObstacle) : BY_DEED[signal.did])?.(message);
}

function restatePod({ status }: Pod): void {
  if (!status) return;
  for (const { state } of [...(status.initContainerStatuses ?? []), ...(status.containerStatuses ?? [])]) {
    const waiting = state?.waiting;
    if (waiting?.message)
      waiting.message = isWaitingMessageSafe(waiting.reason) ? restateObstacle(waiting.message) : undefined;
  }
  for (const found of status.conditions ?? []) {
    // The other conditions can be written by any controller, with any words.
    if (found.message) found.message = found.type === "PodScheduled" ? restateRejection(found.message) : undefined;
  }
  status.message &&= restateDisruption(status.message);
}

/** Leaves in an object, which it changes, only the words that may be stored. Doing so again changes nothing. */
export function restateMessages(object: KubeObject): void {
  if (object.kind === "Event") {
    const event = object as Event;
    event.message &&= restateEvent(event, event.message);
  } else if (isPod(object)) restatePod(object as Pod);
  else {
    for (const found of (object.status as { conditions?: Condition[] } | undefined)?.conditions ?? []) {
      found.message &&= restateControllerMessage(found.message);
    }
  }
}

/** A note of an Event about a wait has `Reason: message` for its words. */
function restateWords(words: string): string {
  const [reason = "", ...rest] = words.split(": ");
  const message = restateControllerMessage(rest.join(": ")) ?? restateObstacle(rest.join(": "));
  return message ? `${reason}: ${message}` : reason;
}

/** For a record that was stored before its words were restated. It is changed. */
export function restateRecord(record: LogRecord): void {
  if ("object" in record) restateMessages(record.object);
  else if (record.type === "NOTE" && record.note.did === "publish" && record.note.topic === "stall") {
    record.note.words &&= restateWords(record.note.words);
  }
}

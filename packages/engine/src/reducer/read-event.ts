import { explanationIn } from "../context/signals.ts";
import { BUILT_IN_KINDS } from "../kinds/table.ts";
import type { EventSignal } from "../model/facts.ts";
import { CLOCK_LEAD_MS_MAX, CONTROLLER_LEAD_MS_MAX } from "../model/limits.ts";
import { isPod } from "../model/record.ts";
import type { Shaped } from "../model/shape.ts";
import { ascending, instant, wholeSecond } from "../model/time.ts";
import { isProxy } from "./read-pod.ts";

export const EVENT_SHAPE = {
  involvedObject: {
    apiVersion: "string",
    kind: "string",
    namespace: "string",
    name: "string",
    uid: "string",
    fieldPath: "string",
  },
  reason: "string",
  message: "string",
  type: "string",
  count: "number",
  firstTimestamp: "string",
  lastTimestamp: "string",
  eventTime: "string",
  series: { count: "number", lastObservedTime: "string" },
} as const;

export type Event = Shaped<typeof EVENT_SHAPE>;

// From the start, since a container that fails to start has its command quoted under the same reason.
const PULL_FAILURE =
  /^(\(combined from similar events\): )?(Failed to pull image|Error: (ErrImage|ImagePullBackOff|InvalidImageName))/;
const CONFIG_FAILURE = /^Error: ((secret|configmap) "[^"]+" not found|couldn't find key|container has runAsNonRoot)/;
// The scheduler uses one reason for "no node fits" and for its own errors.
const SCHEDULER_ERROR = /skip schedule|running \w+ plugin|binding rejected/i;

function podSignalOf(reason: string, message: string, fieldPath = ""): EventSignal | undefined {
  const container = /\{(.*)\}/.exec(fieldPath)?.[1];
  const isMain = !/^spec\.(init|ephemeral)/.test(fieldPath) && !isProxy(container);
  switch (reason) {
    case "FailedScheduling":
      // The words of an error are not stored.
      return !message || SCHEDULER_ERROR.test(message) ? undefined : { did: "reject" };
    case "Scheduled":
      return { did: "place", node: / to (\S+)$/.exec(message)?.[1] };
    case "Started":
      return isMain ? { did: "start", container } : undefined;
    case "Killing":
      return isMain ? { did: "stop", container } : undefined;
    case "FailedMount":
    case "FailedAttachVolume":
      return { did: "stick", reason: "VolumeMount" };
    case "Failed":
    case "BackOff":
    case "InspectFailed":
    case "ErrImageNeverPull":
      if (isProxy(container)) return undefined;
      if (reason === "BackOff" && message.includes("restarting")) return { did: "crash", container };
      if (CONFIG_FAILURE.test(message)) return { did: "stick", reason: "ContainerConfig", container };
      if (reason === "Failed" && !PULL_FAILURE.test(message)) return undefined;
      return { did: "stick", reason: "ImagePull", container };
    case "FailedCreatePodSandBox":
    case "FailedPrepareDynamicResources":
    case "NetworkNotReady":
      return { did: "fail-setup" };
    case "DeadlineExceeded":
      return { did: "expire" };
    case "NodeNotReady":
      return { did: "lose-node" };
    case "TaintManagerEviction":
      return message.startsWith("Marking for deletion") ? { did: "mark-for-deletion" } : undefined;
    case "Preempted":
      return { did: "mark-for-deletion" };
    case "Evicted":
      return { did: "evict" };
    default:
      return undefined;
  }
}

/** What an Event says that a ledger can use. */
export function signalOf(
  { involvedObject = {}, reason = "", message = "" }: Event,
  kinds = BUILT_IN_KINDS,
): EventSignal | undefined {
  const { apiVersion, kind = "", fieldPath } = involvedObject;
  const signal = isPod({ apiVersion, kind })
    ? podSignalOf(reason, message, fieldPath)
    : kinds.signalOf({ apiVersion, kind }, reason, message);
  return signal ?? explanationIn(kind, reason, message);
}

/** Its first and last time. The scheduler's Events have `eventTime` and `series` in place of the timestamps. */
export function timesOf(event: Event, creationTimestamp: string | undefined, receivedMs?: number): number[] {
  const createdMs = instant(creationTimestamp);
  const firstMs = instant(event.firstTimestamp) ?? instant(event.eventTime);
  const lastMs = instant(event.series?.lastObservedTime) ?? instant(event.lastTimestamp) ?? firstMs;
  // A combined Event stands for several different ones, and its message is that of the last.
  const isSingle = firstMs === lastMs || event.message?.startsWith("(combined from");
  const written = ascending(isSingle ? [lastMs ?? createdMs] : [firstMs, lastMs]);
  // The API server stamped its creation, which shows how far its writer's clock is ahead.
  const leadMs = firstMs !== undefined && createdMs !== undefined ? firstMs - createdMs : 0;
  const corrected = leadMs > CLOCK_LEAD_MS_MAX ? written.map((ms) => ms - leadMs) : written;
  if (receivedMs === undefined) return corrected;
  return corrected.map((ms) => (ms > receivedMs + CONTROLLER_LEAD_MS_MAX ? wholeSecond(receivedMs) : ms));
}

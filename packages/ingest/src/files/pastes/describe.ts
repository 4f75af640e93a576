import type { KubeObject } from "@jobclock/engine";
import type { Fields } from "../../fields.ts";
import { slim } from "../../redact/slim.ts";
import { jobUidIn, withPendingUids } from "../identity/missing-uids.ts";
import { type Age, ageOf } from "./ages.ts";
import { describedCustomObject } from "./describe-custom.ts";
import { describedPod, taintOf } from "./describe-pod.ts";
import { type EventRow, eventRowsOf } from "./event-rows.ts";
import {
  type Entry,
  entryAt,
  listAt,
  mapAt,
  metadataOf,
  numberAt,
  outlineOf,
  pairsAt,
  RFC_1123,
  textAt,
  timeAt,
  timestampOf,
} from "./outline.ts";

/** One object in the output of `kubectl describe`. */
export interface Described {
  /** Slim, with pending UIDs, and with only the times that describe gives as dates. */
  object: KubeObject;
  rows: EventRow[];
  /** Of a pod that is being deleted. Its age is that of the end of the grace period, if that has come. */
  terminating?: { age?: Age; graceSeconds: number };
}

function describedJob(outline: Entry): Fields {
  const counts = textAt(outline, "Pods Statuses") ?? "";
  const countOf = (word: string) => Number(new RegExp(`(\\d+) ${word}`).exec(counts)?.[1] ?? Number.NaN);
  const active = countOf("(?:Active|Running)");
  const failed = countOf("Failed");
  const backoffLimit = numberAt(outline, "Backoff Limit");
  const completionTime = timeAt(outline, "Completed At");
  // describe shows no conditions, but these two follow from what it does show.
  const conditions = [
    ...(completionTime ? [{ type: "Complete", status: "True", lastTransitionTime: completionTime }] : []),
    ...(failed > (backoffLimit ?? Infinity)
      ? [{ type: "Failed", status: "True", reason: "BackoffLimitExceeded" }]
      : []),
  ];
  const metadata = metadataOf(outline);
  const selector = pairsAt(outline, "Selector");
  return {
    apiVersion: "batch/v1",
    kind: "Job",
    metadata: { ...metadata, uid: jobUidIn(selector) },
    spec: {
      parallelism: numberAt(outline, "Parallelism"),
      completions: numberAt(outline, "Completions"),
      completionMode: textAt(outline, "Completion Mode"),
      suspend: textAt(outline, "Suspend") === "true",
      backoffLimit,
      activeDeadlineSeconds: numberAt(outline, "Active Deadline Seconds"),
    },
    status: {
      conditions,
      startTime: timeAt(outline, "Start Time"),
      completionTime,
      active,
      ready: countOf("Ready"),
      succeeded: countOf("Succeeded"),
      failed,
      completedIndexes: textAt(outline, "Completed Indexes"),
    },
  };
}

const describedCronJob = (outline: Entry): Fields => ({
  apiVersion: "batch/v1",
  kind: "CronJob",
  metadata: metadataOf(outline),
  spec: { schedule: textAt(outline, "Schedule"), concurrencyPolicy: textAt(outline, "Concurrency Policy") },
});

const NODE_CONDITION = new RegExp(`^(\\S+)\\s+(True|False|Unknown)\\s+${RFC_1123.source}\\s+(${RFC_1123.source})`);

function describedNode(outline: Entry): Fields {
  const conditions = entryAt(outline, "Conditions")?.children.flatMap(({ text }) => {
    const [, type, status, since] = NODE_CONDITION.exec(text) ?? [];
    return type ? [{ type, status, lastTransitionTime: timestampOf(since) }] : [];
  });
  return {
    apiVersion: "v1",
    kind: "Node",
    metadata: { ...metadataOf(outline), creationTimestamp: timeAt(outline, "CreationTimestamp") },
    spec: {
      unschedulable: textAt(outline, "Unschedulable") === "true",
      taints: listAt(outline, "Taints").map(taintOf),
    },
    status: { conditions, capacity: mapAt(outline, "Capacity"), allocatable: mapAt(outline, "Allocatable") },
  };
}

/** describe does not name the built-in kinds. The first reader that finds one of its keys is the right one. */
const READERS: [keys: string[], read: (outline: Entry) => Fields][] = [
  [["API Version"], describedCustomObject],
  [["Schedule", "Concurrency Policy"], describedCronJob],
  [["Parallelism", "Completions"], describedJob],
  [["Roles", "Role", "System Info"], describedNode],
  [["Node", "Containers", "QoS Class"], describedPod],
];

function terminatingOf(outline: Entry): Described["terminating"] {
  const status = textAt(outline, "Status") ?? "";
  if (!status.startsWith("Terminating")) return undefined;
  const age = ageOf(/\(lasts (\w+)\)/.exec(status)?.[1]);
  return { age, graceSeconds: numberAt(outline, "Termination Grace Period") ?? 0 };
}

/** Gives the kind, as far as it can be told, of an object that is of no use to us. */
export function readDescribed(lines: string[]): Described | { leftOut: string } {
  const eventsAt = lines.findLastIndex((line) => /^\s*(Type\s+Reason\s+Age|FirstSeen\s+LastSeen)\s/.test(line));
  const outline = outlineOf(eventsAt < 0 ? lines : lines.slice(0, eventsAt));
  const raw = READERS.find(([keys]) => keys.some((key) => entryAt(outline, key)))?.[1](outline);
  const object = raw && slim(withPendingUids(raw));
  if (!object || object.kind === "Event") return { leftOut: textAt(outline, "Kind") ?? "" };
  return { object, rows: eventsAt < 0 ? [] : eventRowsOf(lines.slice(eventsAt)), terminating: terminatingOf(outline) };
}

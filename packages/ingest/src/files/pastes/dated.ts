import { createHash } from "node:crypto";
import { type Event, earliest, formatInstant, instant, type KubeObject, latest, type Pod } from "@jobclock/engine";
import { fieldsOf, itemsOf, textOf } from "../../fields.ts";
import { slim } from "../../redact/slim.ts";
import type { Sighting } from "../identity/names.ts";
import type { When } from "./ages.ts";
import { containerOf } from "./anchors.ts";
import type { EventRow } from "./event-rows.ts";
import type { Subject } from "./printout.ts";

/** A row with its ages as instants. */
export interface DatedRow extends EventRow {
  firstMs: number;
  lastMs: number;
}

// The scheduler uses one reason for "no node fits" and for its own errors.
const NO_FIT = /nodes? (are|is) available|no nodes|unschedulable|\bfit\b|unbound|not found/i;

/** Rows that tell no time are left out. */
export function datedRows(rows: EventRow[], printedAtMs: number | undefined): DatedRow[] {
  const msOf = (when: When | undefined) => (typeof when === "object" ? printedAtMs && printedAtMs - when.ms : when);
  return rows.flatMap((row) => {
    const lastMs = msOf(row.last) ?? msOf(row.first);
    return lastMs === undefined ? [] : [{ ...row, firstMs: Math.min(msOf(row.first) ?? lastMs, lastMs), lastMs }];
  });
}

function fieldPathOf(row: EventRow, pod: Pod | undefined): string | undefined {
  const container = containerOf(row);
  const isInit = pod?.spec?.initContainers?.some(({ name }) => name === container);
  return row.fieldPath ?? (container && `spec.${isInit ? "initContainers" : "containers"}{${container}}`);
}

export function eventOf(row: DatedRow, { object }: Subject, about: Sighting): KubeObject | undefined {
  const { apiVersion, kind, namespace, name, uid } = about;
  const { type, reason, message, count } = row;
  const suffix = createHash("sha256").update(`${reason} ${message}`).digest("hex").slice(0, 8);
  const event: Event = {
    involvedObject: { apiVersion, kind, namespace, name, uid, fieldPath: fieldPathOf(row, object as Pod | undefined) },
    type,
    reason,
    message,
    count,
    firstTimestamp: formatInstant(row.firstMs),
    lastTimestamp: formatInstant(row.lastMs),
  };
  return slim({ apiVersion: "v1", kind: "Event", metadata: { namespace, name: `${name}.${suffix}` }, ...event });
}

const timestampOf = (ms: number | undefined) => (ms === undefined ? undefined : formatInstant(ms));

/** describe gives a condition's status alone. The reason and the time of `PodScheduled` are in the Events. */
function explainPlacement({ status }: Pod, rows: DatedRow[]): void {
  const condition = status?.conditions?.find(({ type }) => type === "PodScheduled");
  if (condition?.status === "True") condition.lastTransitionTime = status?.startTime;
  const rejections = rows.filter(({ reason, message }) => reason === "FailedScheduling" && NO_FIT.test(message));
  if (condition?.status !== "False" || !rejections.length) return;
  condition.reason = "Unschedulable";
  condition.message = rejections.toSorted((a, b) => a.lastMs - b.lastMs).at(-1)?.message;
  condition.lastTransitionTime = timestampOf(earliest(rejections.map(({ firstMs }) => firstMs)));
}

function dateDeletion(
  { metadata }: KubeObject,
  { terminating }: Subject,
  rows: DatedRow[],
  printedAtMs?: number,
): void {
  if (!terminating || printedAtMs === undefined) return;
  const { age, graceSeconds } = terminating;
  const stoppedAtMs = latest(rows.map((row) => (row.reason === "Killing" ? row.lastMs : undefined)));
  const dueAtMs = age ? printedAtMs - age.ms : (stoppedAtMs ?? printedAtMs) + graceSeconds * 1000;
  metadata.deletionTimestamp = formatInstant(dueAtMs);
  metadata.deletionGracePeriodSeconds = graceSeconds;
}

/** A Job's conditions are not described. Its Events tell when it was suspended, resumed or given up. */
function dateJob({ spec, status }: KubeObject, rows: DatedRow[]): void {
  const conditions = itemsOf(fieldsOf(status).conditions);
  const lastOf = (wanted: unknown) =>
    timestampOf(latest(rows.map((row) => (row.reason === wanted ? row.lastMs : undefined))));
  for (const condition of conditions.map(fieldsOf)) condition.lastTransitionTime ??= lastOf(condition.reason);
  const since = fieldsOf(spec).suspend ? lastOf("Suspended") : undefined;
  if (since) conditions.push({ type: "Suspended", status: "True", lastTransitionTime: since });
}

/** The described object with what its Events add. Its creation is not described, so that is the first sign of it. */
export function datedObject(
  subject: Subject & { object: KubeObject },
  rows: DatedRow[],
  known: Sighting,
  printedAtMs: number | undefined,
): KubeObject | undefined {
  const { object } = subject;
  const { metadata } = object;
  const startedAtMs = instant(textOf(fieldsOf(object.status).startTime));
  const firstSignMs = earliest([startedAtMs, instant(known.createdAt), ...rows.map(({ firstMs }) => firstMs)]);
  metadata.creationTimestamp ??= timestampOf(firstSignMs);
  if (object.kind === "Pod") explainPlacement(object as Pod, rows);
  if (object.apiVersion === "batch/v1") dateJob(object, rows);
  dateDeletion(object, subject, rows, printedAtMs);
  // Again, since the scheduler's words have been put into it.
  return slim(object);
}

import { instant, latest, type Pod, SKEW_MS_MAX } from "@jobclock/engine";
import { fieldsOf, itemsOf, textOf } from "../../fields.ts";
import type { NameIndex, Sighting } from "../identity/names.ts";
import type { Age, When } from "./ages.ts";
import type { EventRow } from "./event-rows.ts";
import type { Subject } from "./printout.ts";

/** One moment that is given both as a date and as an age, and so tells when kubectl ran. */
export interface Anchor {
  atMs: number;
  age: Age;
  /** The Event may have come later than the date, so kubectl may have run later too. */
  isLowerBound?: boolean;
}

const anchor = (atMs: number | undefined, age: When | undefined, isLowerBound?: boolean): Anchor[] =>
  atMs !== undefined && typeof age === "object" ? [{ atMs, age, isLowerBound }] : [];

const withReason = (rows: EventRow[], ...reasons: string[]) => rows.filter(({ reason }) => reasons.includes(reason));

function oldestAgeIn(rows: EventRow[]): Age | undefined {
  const ages = rows.map(({ first, last }) => first ?? last).filter((when) => typeof when === "object");
  return ages.sort((a, b) => b.ms - a.ms)[0];
}

/** The container that an Event of the kubelet is about. */
export const containerOf = ({ fieldPath = "", message }: EventRow): string | undefined =>
  /\{(.*)\}/.exec(fieldPath)?.[1] ??
  /^(?:Started|Stopping|Created|Back-off restarting failed) container:? ([\w-]+)(?: in pod|$)/.exec(message)?.[1];

export function childOf({ reason, message }: EventRow): { kind: string; name: string } | undefined {
  const [, word, name] = (reason === "SuccessfulCreate" && /^Created (pod|job):? (\S+)$/.exec(message)) || [];
  return name ? { kind: word === "pod" ? "Pod" : "Job", name } : undefined;
}

const statusesOf = ({ status }: Pod) => [
  ...(status?.initContainerStatuses ?? []),
  ...(status?.containerStatuses ?? []),
];

function podAnchors({ object, rows }: Subject, known: Sighting): Anchor[] {
  const statuses = statusesOf((object ?? {}) as Pod);
  const startedAtMs = instant(known.startedAt);
  const starts = withReason(rows, "Started").flatMap((row) => {
    const status = statuses.length === 1 ? statuses[0] : statuses.find(({ name }) => name === containerOf(row));
    const run = status?.state?.running ?? status?.state?.terminated ?? status?.lastState?.terminated;
    // The kubelet drops Events of a pod that has many, so only a full count shows that this is the last start.
    return row.count === (status?.restartCount ?? 0) + 1 ? anchor(instant(run?.startedAt), row.last) : [];
  });
  const exact = [...anchor(startedAtMs, withReason(rows, "Scheduled")[0]?.last), ...starts];
  // A pod that has only waited has complained since it was created or placed, though the first Events may have expired.
  const hasRun = statuses.some(({ state, lastState }) => lastState?.terminated || (state && !state.waiting));
  const rejections = withReason(rows, "FailedScheduling");
  const complaints = rows.filter((row) => row.type === "Warning" && row.count > 1 && !rejections.includes(row));
  const restarts = rows.filter((row) => row.count > 1 && /^(Started|BackOff)$/.test(row.reason));
  return [
    ...exact,
    ...anchor(instant(known.createdAt), oldestAgeIn(rejections), true),
    ...anchor(startedAtMs, oldestAgeIn(hasRun ? restarts : complaints), true),
  ];
}

function jobAnchors({ object, rows }: Subject, known: Sighting): Anchor[] {
  const { completionTime } = fieldsOf(object?.status);
  const startedAtMs = instant(known.startedAt);
  const limitSeconds = Number(fieldsOf(object?.spec).activeDeadlineSeconds);
  const deadlineMs = startedAtMs && limitSeconds ? startedAtMs + limitSeconds * 1000 : undefined;
  const ends = [
    ...anchor(instant(textOf(completionTime)), withReason(rows, "Completed").at(-1)?.last),
    ...anchor(deadlineMs, oldestAgeIn(withReason(rows, "DeadlineExceeded")), true),
  ];
  // A resume sets startTime anew.
  if (withReason(rows, "Resumed", "Suspended").length) {
    const [resumed, ...again] = withReason(rows, "Resumed");
    return [...ends, ...(again.length ? [] : anchor(startedAtMs, resumed?.last))];
  }
  const creations = withReason(rows, "SuccessfulCreate");
  const refusals = withReason(rows, "FailedCreate");
  // Otherwise the Event of its first pod has expired.
  if (creations.length < (known.podsMade ?? Infinity)) return ends;
  const isCertain = creations.length > 0 && !refusals.length;
  return [...ends, ...anchor(startedAtMs, oldestAgeIn([...creations, ...refusals]), !isCertain)];
}

/** Operators publish an Event with the reason of each condition that they set. */
function conditionAnchors({ object, rows }: Subject): Anchor[] {
  return itemsOf(fieldsOf(object?.status).conditions).flatMap((condition) => {
    const { reason, lastTransitionTime } = fieldsOf(condition);
    const [row, ...others] = rows.filter((other) => other.reason === reason);
    return row?.count === 1 && !others.length ? anchor(instant(textOf(lastTransitionTime)), row.last) : [];
  });
}

/** All that ties the ages of one object's Events to the calendar. */
export function anchorsOf(subject: Subject, known: Sighting, names: NameIndex): Anchor[] {
  const creations = subject.rows.flatMap((row) => {
    const child = childOf(row);
    const made = child && row.count === 1 ? names.find({ ...child, namespace: known.namespace }) : undefined;
    return anchor(instant(made?.createdAt), row.last);
  });
  const read = { Pod: podAnchors, Job: jobAnchors }[known.kind] ?? conditionAnchors;
  return [...creations, ...read(subject, known)];
}

/** The earliest that kubectl can have run. */
export const earliestRunMs = (anchors: Anchor[]): number | undefined =>
  latest(anchors.map(({ atMs, age }) => atMs + age.ms));

/** The latest that kubectl can have run. */
export const latestRunMs = (anchors: Anchor[]): number =>
  latest(
    anchors.map(({ atMs, age, isLowerBound }) => (isLowerBound ? undefined : atMs + age.ms + age.stepMs + SKEW_MS_MAX)),
  ) ?? Infinity;

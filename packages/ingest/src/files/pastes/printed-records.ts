import {
  formatInstant,
  formatMs,
  instant,
  type KubeObject,
  latest,
  type ObjectRecord,
  observe,
  PLACEHOLDER_DATE_MS,
} from "@jobclock/engine";
import { identify } from "../identity/identify.ts";
import { UID_PENDING } from "../identity/missing-uids.ts";
import { type NameIndex, progressOf, type Sighting } from "../identity/names.ts";
import { anchorsOf, childOf, earliestRunMs, latestRunMs } from "./anchors.ts";
import { datedObject, datedRows, eventOf } from "./dated.ts";
import type { Printout, Subject } from "./printout.ts";

export interface Dating {
  cluster: string;
  /** When kubectl ran, for a printout that cannot tell. */
  printedAtMs?: number;
  /** Nothing in the input has a date, and none is going to be stored. */
  mayUsePlaceholder: boolean;
  warn(message: string): void;
}

/** Ages that are cut by less than this are not worth a word. */
const STEP_MS_NOTED = 60_000;
/** Events are kept for an hour, and a controller may retry as seldom as every 17 minutes. */
const EXPIRY_NEAR_MS = 40 * 60_000;

type Known = Map<Subject, Sighting>;

/** Finds each subject among the objects of the whole input. One that the input has as JSON or YAML is not needed again. */
function identifySubjects(subjects: Subject[], names: NameIndex): Known {
  const known: Known = new Map();
  for (const subject of subjects.toSorted((a, b) => Number(!a.object) - Number(!b.object))) {
    const { object, name } = subject;
    const { uid = UID_PENDING, creationTimestamp: createdAt } = object?.metadata ?? {};
    const { startedAt, podsMade } = progressOf(object);
    const life = { createdAtMs: instant(createdAt), existedAtMs: instant(startedAt) };
    const found = uid === UID_PENDING ? identify(names, name, life) : { ...name, uid };
    known.set(subject, names.add({ ...found, createdAt, startedAt, podsMade }));
  }
  for (const [{ object }, { uid, namespace, startedAt }] of known) {
    if (object) object.metadata.uid = uid;
    for (const owner of object?.metadata.ownerReferences ?? []) {
      const name = { ...owner, namespace };
      const found =
        owner.uid === UID_PENDING ? identify(names, name, { existedAtMs: instant(startedAt) }) : names.add(name);
      Object.assign(owner, { uid: found.uid, apiVersion: found.apiVersion });
    }
  }
  return known;
}

const newestDateOf = (object: KubeObject | undefined) =>
  object && observe({ type: "LISTED", cluster: "", object }).atMs;

const agesIn = ({ subjects }: Printout) =>
  subjects
    .flatMap(({ rows }) => rows.flatMap(({ first, last }) => [first, last]))
    .filter((when) => typeof when === "object");

class PrintedRecords {
  readonly records: ObjectRecord[] = [];
  readonly #names: NameIndex;
  readonly #known: Known;
  readonly #dating: Dating;

  constructor(printouts: Printout[], names: NameIndex, dating: Dating) {
    this.#names = names;
    this.#known = identifySubjects(
      printouts.flatMap(({ subjects }) => subjects),
      names,
    );
    this.#dating = dating;
  }

  get hasDates(): boolean {
    return [...this.#known.keys()].some(({ object }) => newestDateOf(object) !== undefined);
  }

  /** Adds a printout whose own dates tell when it was printed. False if they do not. */
  addAnchored(printout: Printout): boolean {
    const { subjects, place } = printout;
    const anchors = subjects.map((subject) => anchorsOf(subject, this.#known.get(subject) as Sighting, this.#names));
    const fromAgesMs = earliestRunMs(anchors.flat());
    if (fromAgesMs === undefined) return false;
    const isExact = anchors.flat().some(({ isLowerBound }) => !isLowerBound);
    const fromDatesMs = latest(subjects.map(({ object }) => newestDateOf(object))) ?? 0;
    const printedAtMs = Math.max(fromAgesMs, fromDatesMs);
    if (!isExact && this.#dating.printedAtMs !== undefined && this.#dating.printedAtMs > printedAtMs) return false;
    if (!isExact && agesIn(printout).some(({ ms }) => ms >= EXPIRY_NEAR_MS)) {
      this.#dating.warn(
        `${place}: earlier Events may have expired, so the wait may be longer; audit --at TIME says when kubectl ran`,
      );
    }
    const stepMs = latest(agesIn(printout).map((age) => age.stepMs)) ?? 0;
    if (stepMs >= STEP_MS_NOTED)
      this.#dating.warn(`${place}: kubectl cut the ages of Events short, so times may be off by ${formatMs(stepMs)}`);
    for (const [index, subject] of subjects.entries()) {
      const own = anchors[index] ?? [];
      // The outputs of several moments may have been put into one file.
      const isOlder = latestRunMs(own) < printedAtMs;
      this.#add(subject, isOlder ? latest([earliestRunMs(own), newestDateOf(subject.object)]) : printedAtMs);
    }
    return true;
  }

  addPrintedAt({ subjects }: Printout, printedAtMs: number | undefined): void {
    for (const subject of subjects) this.#add(subject, printedAtMs);
  }

  #add(subject: Subject, atMs: number | undefined): void {
    const known = this.#known.get(subject) as Sighting;
    const rows = datedRows(subject.rows, atMs);
    for (const row of rows) {
      const child = row.count === 1 ? childOf(row) : undefined;
      const made = child && this.#names.find({ ...child, namespace: known.namespace });
      if (made) made.createdAt ??= formatInstant(row.lastMs);
    }
    const { object } = subject;
    const described = object && !known.hasObject ? datedObject({ ...subject, object }, rows, known, atMs) : undefined;
    const events = known.hasEvents ? [] : rows.map((row) => eventOf(row, subject, known));
    const { cluster } = this.#dating;
    for (const kept of [described, ...events])
      if (kept) this.records.push({ type: "LISTED", cluster, atMs, object: kept });
  }
}

/** The records that descriptions and tables of Events come to, as far as their ages can be dated. */
export function printedRecords(printouts: Printout[], names: NameIndex, dating: Dating): ObjectRecord[] {
  const printed = new PrintedRecords(printouts, names, dating);
  const mayUsePlaceholder = dating.mayUsePlaceholder && !printed.hasDates;
  // A Job's Events date the creation of its pods, which may anchor a printout that came before.
  const undated = printouts
    .filter((printout) => !printed.addAnchored(printout))
    .filter((printout) => !printed.addAnchored(printout));
  for (const printout of undated) {
    const hasAges = agesIn(printout).length > 0;
    const printedAtMs = dating.printedAtMs ?? (mayUsePlaceholder && hasAges ? PLACEHOLDER_DATE_MS : undefined);
    printed.addPrintedAt(printout, printedAtMs);
    if (!hasAges || dating.printedAtMs !== undefined) continue;
    const consequence = mayUsePlaceholder
      ? `durations hold, but dates count back from the placeholder ${formatInstant(PLACEHOLDER_DATE_MS)}`
      : "they are left out";
    dating.warn(
      `${printout.place}: nothing dates the ages of these Events, so ${consequence}; audit --at TIME says when kubectl ran`,
    );
  }
  return printed.records;
}

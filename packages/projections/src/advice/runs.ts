import { getOrAdd, type Period, STATES, UNFAIR_SHARE_MIN } from "@jobclock/engine";
import { ABSENT, measureIn, NONE, type Sheet, startsOf, touches, wordAt } from "../sheet/index.ts";
import { RUNS_JUDGED_MAX } from "./limits.ts";

/** The last three are kills by its timeout: while it worked, after much waiting, or with little of the time run. */
export type Ending = "succeeded" | "failed" | "open" | "killed-working" | "killed-waiting" | "killed-stuck";

export interface Run {
  uid: string;
  createdAtMs: number;
  ending: Ending;
  /** What its timeout charged, or what a native one would have. */
  seconds: number;
  waitedSeconds: number;
  limitSeconds?: number;
  /** Whether all of its life is known. */
  isKnown: boolean;
  missedRuns: number;
  /** Triples: from and to, in seconds before it ended or was killed, and how many accelerators it held. */
  holdings: number[] | undefined;
}

export interface SeriesId {
  cluster: string;
  namespace: string;
  /** The owner's, or else that of the runs. */
  kind: string;
  name: string;
  groupedBy: "owner" | "label" | "name";
}

export interface History extends SeriesId {
  count: number;
  /** Oldest first, once they are handed out. */
  runs: Run[];
  /** What the latest run is, and the clock of its timeout. */
  latest: { createdAtMs: number; uid: string; apiVersion: string; kind: string; clock: string };
}

const RUNNING = STATES.indexOf("running");
const UNKNOWN = STATES.indexOf("unknown");

function killedAs(seconds: number, waitedSeconds: number, mayHaveRunSeconds: number): Ending {
  if (waitedSeconds > seconds * UNFAIR_SHARE_MIN) return "killed-waiting";
  return mayHaveRunSeconds * 2 >= seconds - waitedSeconds ? "killed-working" : "killed-stuck";
}

function holdingsIn(sheet: Sheet): (workload: number, endMs: number) => Run["holdings"] {
  const measures = sheet.words("measure");
  const isDevice = measures.names.map((text) => measureIn(text)[0] === "gpu");
  if (!isDevice.includes(true)) return () => undefined;
  const starts = startsOf(sheet, "pieces");
  const offsets = sheet.numbers("offsetMs");
  const lengths = sheet.numbers("lengthMs");
  const amounts = sheet.numbers("high");
  return (workload, endMs) => {
    let holdings: Run["holdings"];
    for (let at = starts[workload] as number; at < (starts[workload + 1] as number); at++) {
      if (!isDevice[measures.codes[at] as number]) continue;
      const beforeMs = endMs - (offsets[at] as number);
      holdings ??= [];
      holdings.push(beforeMs / 1000, (beforeMs - (lengths[at] as number)) / 1000, amounts[at] as number);
    }
    return holdings;
  };
}

function runsIn(sheet: Sheet): (workload: number) => Run {
  const holdingsAt = holdingsIn(sheet);
  const starts = startsOf(sheet, "spans");
  const states = sheet.numbers("spanState");
  const lengths = sheet.numbers("spanMs");
  return (workload) => {
    const number = (column: Parameters<Sheet["numbers"]>[0]) => sheet.numbers(column)[workload] as number;
    const word = (column: Parameters<Sheet["words"]>[0]) => wordAt(sheet.words(column), workload);
    let runningMs = 0;
    let unknownMs = 0;
    for (let at = starts[workload] as number; at < (starts[workload + 1] as number); at++) {
      if (states[at] === RUNNING) runningMs += lengths[at] as number;
      if (states[at] === UNKNOWN) unknownMs += lengths[at] as number;
    }
    const seconds = number("chargedMs") / 1000;
    const waitedSeconds = number("waitedMs") / 1000;
    const limitMs = number("timeoutMs");
    const isKilled = limitMs !== ABSENT && word("killClock") === word("timeoutClock");
    const status = word("status");
    const unkilled = status === "succeeded" ? status : STATES.some((state) => state === status) ? "open" : "failed";
    return {
      uid: word("uid"),
      createdAtMs: number("createdAtMs"),
      ending: isKilled ? killedAs(seconds, waitedSeconds, (runningMs + unknownMs) / 1000) : unkilled,
      seconds,
      waitedSeconds,
      limitSeconds: limitMs === ABSENT ? undefined : limitMs / 1000,
      isKnown: unknownMs === 0,
      missedRuns: number("missedRuns"),
      holdings: holdingsAt(workload, number(isKilled ? "killedAfterMs" : "lifeMs")),
    };
  };
}

/** By its owner, else by the label, else by its name without the generated suffix. */
function seriesAt(sheet: Sheet, workload: number, label: string | undefined): SeriesId {
  const word = (column: Parameters<Sheet["words"]>[0]) => wordAt(sheet.words(column), workload);
  const cluster = word("cluster");
  const namespace = word("namespace");
  const owner = word("owner");
  if (owner !== NONE) {
    const kind = owner.slice(0, owner.indexOf(" "));
    return { cluster, namespace, kind, name: owner.slice(kind.length + namespace.length + 2), groupedBy: "owner" };
  }
  const value = label === undefined ? NONE : word(`label:${label}`);
  const kind = word("kind");
  return value === NONE
    ? { cluster, namespace, kind, name: word("stem"), groupedBy: "name" }
    : { cluster, namespace, kind, name: value, groupedBy: "label" };
}

const oldestFirst = (a: Pick<Run, "createdAtMs" | "uid">, b: typeof a): number =>
  a.createdAtMs - b.createdAtMs || Number(a.uid > b.uid) - Number(a.uid < b.uid);

const latestOf = (runs: Run[]): Run[] => runs.sort(oldestFirst).slice(-RUNS_JUDGED_MAX);

/** The runs of each series that lived in the window. */
export function historiesIn(sheets: Iterable<Sheet>, window: Period, label: string | undefined): History[] {
  const histories = new Map<string, History>();
  for (const sheet of sheets) {
    const createdAt = sheet.numbers("createdAtMs");
    const lives = sheet.numbers("lifeMs");
    const runAt = runsIn(sheet);
    for (let workload = sheet.size - 1; workload >= 0; workload--) {
      const createdAtMs = createdAt[workload] as number;
      if (sheet.skipped?.[workload] || !touches(window, createdAtMs, createdAtMs + (lives[workload] as number)))
        continue;
      const id = seriesAt(sheet, workload, label);
      const run = runAt(workload);
      const word = (column: "apiVersion" | "kind" | "timeoutClock") => wordAt(sheet.words(column), workload);
      const describe = (): History["latest"] => {
        return {
          createdAtMs,
          uid: run.uid,
          apiVersion: word("apiVersion"),
          kind: word("kind"),
          clock: word("timeoutClock"),
        };
      };
      const key = `${id.cluster}\0${id.namespace}\0${id.kind}\0${id.name}\0${id.groupedBy}`;
      const history = getOrAdd(histories, key, () => ({ ...id, count: 0, runs: [], latest: describe() }));
      if (oldestFirst(history.latest, run) < 0) history.latest = describe();
      history.count++;
      if (history.runs.push(run) >= RUNS_JUDGED_MAX * 2) history.runs = latestOf(history.runs);
    }
  }
  for (const history of histories.values()) history.runs = latestOf(history.runs);
  return [...histories.values()];
}

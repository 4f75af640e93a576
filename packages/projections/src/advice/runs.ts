import { STATES, UNFAIR_SHARE_MIN } from "@jobclock/engine";
import { ABSENT, measureIn, type Sheet, startsOf, wordAt } from "../sheet/index.ts";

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

const RUNNING = STATES.indexOf("running");
const UNKNOWN = STATES.indexOf("unknown");

function killedAs(seconds: number, waitedSeconds: number, mayHaveRunSeconds: number): Ending {
  if (waitedSeconds > seconds * UNFAIR_SHARE_MIN) return "killed-waiting";
  return mayHaveRunSeconds * 2 >= seconds - waitedSeconds ? "killed-working" : "killed-stuck";
}

const unkilledAs = (status: string): Ending =>
  status === "succeeded" ? status : STATES.some((state) => state === status) ? "open" : "failed";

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

export function runsIn(sheet: Sheet): (workload: number) => Run {
  const holdingsAt = holdingsIn(sheet);
  const starts = startsOf(sheet, "spans");
  const states = sheet.numbers("spanState");
  const lengths = sheet.numbers("spanMs");
  const createdAt = sheet.numbers("createdAtMs");
  const lives = sheet.numbers("lifeMs");
  const charged = sheet.numbers("chargedMs");
  const waited = sheet.numbers("waitedMs");
  const limits = sheet.numbers("timeoutMs");
  const missed = sheet.numbers("missedRuns");
  const uids = sheet.words("uid");
  const killClocks = sheet.words("killClock");
  const timeoutClocks = sheet.words("timeoutClock");
  const statuses = sheet.words("status");
  const endings = statuses.names.map(unkilledAs);
  return (workload) => {
    let runningMs = 0;
    let unknownMs = 0;
    for (let at = starts[workload] as number; at < (starts[workload + 1] as number); at++) {
      if (states[at] === RUNNING) runningMs += lengths[at] as number;
      if (states[at] === UNKNOWN) unknownMs += lengths[at] as number;
    }
    const seconds = (charged[workload] as number) / 1000;
    const waitedSeconds = (waited[workload] as number) / 1000;
    const limitMs = limits[workload] as number;
    const isKilled = limitMs !== ABSENT && wordAt(killClocks, workload) === wordAt(timeoutClocks, workload);
    const unkilled = endings[statuses.codes[workload] as number] as Ending;
    return {
      uid: wordAt(uids, workload),
      createdAtMs: createdAt[workload] as number,
      ending: isKilled ? killedAs(seconds, waitedSeconds, (runningMs + unknownMs) / 1000) : unkilled,
      seconds,
      waitedSeconds,
      limitSeconds: limitMs === ABSENT ? undefined : limitMs / 1000,
      isKnown: unknownMs === 0,
      missedRuns: missed[workload] as number,
      holdings: holdingsAt(workload, (isKilled ? sheet.numbers("killedAfterMs") : lives)[workload] as number),
    };
  };
}

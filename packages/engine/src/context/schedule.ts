import type { Period } from "../model/ledger.ts";
import { SCHEDULE_MS_MAX } from "./limits.ts";

const MINUTE_MS = 60_000;
const QUARTER_MS = 15 * MINUTE_MS;

const MACROS: Record<string, string> = {
  "@yearly": "0 0 1 1 *",
  "@annually": "0 0 1 1 *",
  "@monthly": "0 0 1 * *",
  "@weekly": "0 0 * * 0",
  "@daily": "0 0 * * *",
  "@midnight": "0 0 * * *",
  "@hourly": "0 * * * *",
};

const FIELDS = [
  { min: 0, max: 59, names: "" },
  { min: 0, max: 23, names: "" },
  { min: 1, max: 31, names: "" },
  { min: 1, max: 12, names: "jan feb mar apr may jun jul aug sep oct nov dec" },
  { min: 0, max: 6, names: "sun mon tue wed thu fri sat" },
];

function valuesOf(field: string, { min, max, names }: (typeof FIELDS)[number]): Set<number> | undefined {
  const numberOf = (word: string) =>
    /^\d+$/.test(word) ? Number(word) : names.split(" ").includes(word) ? min + names.split(" ").indexOf(word) : -1;
  const values = new Set<number>();
  for (const part of field.toLowerCase().split(",")) {
    const [, star, first, last, step] = /^(?:([*?])|(\w+)(?:-(\w+))?)(?:\/([1-9]\d*))?$/.exec(part) ?? [];
    const from = star ? min : numberOf(first ?? "?");
    const to = last ? numberOf(last) : star || step ? max : from;
    if (from < min || to > max || to < from) return undefined;
    for (let value = from; value <= to; value += Number(step ?? 1)) values.add(value);
  }
  return values;
}

/** A function that gives a zone's wall clock as though it were UTC. Undefined for a zone that does not exist. */
function wallClockIn(timeZone: string): ((atMs: number) => Date) | undefined {
  if (/^(Etc\/)?UTC$/.test(timeZone)) return (atMs) => new Date(atMs);
  try {
    // Sweden writes dates as ISO 8601 does.
    const format = new Intl.DateTimeFormat("sv-SE", { timeZone, dateStyle: "short", timeStyle: "medium" });
    return (atMs) => new Date(`${format.format(atMs).replace(" ", "T")}Z`);
  } catch {
    return undefined;
  }
}

/**
 * The instants after `fromMs`, up to `toMs`, at which a CronJob's schedule is due. Undefined if it cannot be read.
 * With no zone the controller uses its own, which is UTC nearly everywhere.
 */
export function dueTimesIn(schedule: string, timeZone: string | undefined, period: Period): number[] | undefined {
  const [, zone = timeZone ?? "UTC", text = ""] = /^(?:(?:CRON_)?TZ=(\S+) +)?(.*)$/s.exec(schedule.trim()) ?? [];
  const fields = (Object.hasOwn(MACROS, text) ? (MACROS[text] as string) : text).split(/\s+/);
  const [minutes, hours, days, months, weekdays] = FIELDS.map((field, index) => valuesOf(fields[index] ?? "", field));
  const wallClock = wallClockIn(zone);
  if (fields.length !== FIELDS.length || !minutes || !hours || !days || !months || !weekdays || !wallClock)
    return undefined;

  // Where both the day of the month and that of the week are restricted, either will do.
  const takesEither = !/^[*?]$/.test(fields[2] ?? "") && !/^[*?]$/.test(fields[4] ?? "");
  const toMs = Math.min(period.toMs, period.fromMs + SCHEDULE_MS_MAX);
  const times: number[] = [];
  // Every zone is a whole number of quarters of an hour from UTC.
  for (let quarterMs = period.fromMs - (period.fromMs % QUARTER_MS); quarterMs <= toMs; quarterMs += QUARTER_MS) {
    const wall = wallClock(quarterMs);
    const onDays = [days.has(wall.getUTCDate()), weekdays.has(wall.getUTCDay())];
    const isDay = takesEither ? onDays.includes(true) : !onDays.includes(false);
    if (!isDay || !months.has(wall.getUTCMonth() + 1) || !hours.has(wall.getUTCHours())) continue;
    for (let minute = 0; minute < 15; minute++) {
      const atMs = quarterMs + minute * MINUTE_MS;
      if (minutes.has(wall.getUTCMinutes() + minute) && atMs > period.fromMs && atMs <= toMs) times.push(atMs);
    }
  }
  return times;
}

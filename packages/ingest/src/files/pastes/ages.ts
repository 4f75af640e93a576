import { instant } from "@jobclock/engine";
import { RFC_1123 } from "./outline.ts";

/** How long before kubectl ran something happened. It cuts the figure short, so the truth is up to `stepMs` more. */
export interface Age {
  ms: number;
  stepMs: number;
}

const SECOND = 1000;
const MINUTE = 60 * SECOND;
const HOUR = 60 * MINUTE;
const DAY = 24 * HOUR;
const UNITS_MS: Record<string, number> = { s: SECOND, m: MINUTE, h: HOUR, d: DAY, y: 365 * DAY };

const DURATION = /(?:\d{1,4}[smhdy]){1,2}/;
// kubectl before 1.2 gave dates in its place, and so did watches of Events until 1.11.
const GO_TIME = /(\d{4}-\d\d-\d\d) (\d\d:\d\d:\d\d)(?:\.\d+)? ([+-]\d{4}) \S+/;
export const AGE = `${DURATION.source}|<unknown>|<invalid>|${RFC_1123.source}|${GO_TIME.source.replace(/\((?!\?)/g, "(?:")}`;

/** `<unknown>` is an Event with no time, and `<invalid>` a time in the future of the machine that ran kubectl. */
export function ageOf(text = ""): Age | undefined {
  if (!new RegExp(`^${DURATION.source}$`).test(text)) return undefined;
  const age = { ms: 0, stepMs: SECOND };
  for (const [, count, unit = ""] of text.matchAll(/(\d+)(\w)/g)) {
    // "5m" is 5m0s in a kubectl since 1.12, but up to 5m59s in an older one.
    age.stepMs = UNITS_MS[unit] as number;
    age.ms += Number(count) * age.stepMs;
  }
  return age;
}

/** An age, or the instant where kubectl gives one. */
export type When = Age | number;

export function whenOf(text = ""): When | undefined {
  const [, day, time, zone] = GO_TIME.exec(text) ?? [];
  return ageOf(text) ?? instant(day ? `${day}T${time}${zone}` : RFC_1123.exec(text)?.[0]);
}

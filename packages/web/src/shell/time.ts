import { formatDuration, type Period } from "@jobclock/engine";
import { scaleTime, scaleUtc } from "d3-scale";
import { createContext } from "preact";
import { useContext } from "preact/hooks";

export type Zone = "utc" | "local";
export const ZoneContext = createContext<Zone>("utc");

export const formatSpan = (ms: number): string => formatDuration(ms / 1000);

function timeIn(zone: Zone) {
  const inZone = zone === "utc" ? { timeZone: "UTC" } : {};
  // Swedish writes dates as ISO 8601 does, which is how they read in logs and in kubectl.
  const format = new Intl.DateTimeFormat("sv-SE", { ...inZone, dateStyle: "short", timeStyle: "medium" });
  const days = new Intl.DateTimeFormat("en", { ...inZone, month: "short", day: "numeric" });
  const names = new Intl.DateTimeFormat("en", { ...inZone, timeZoneName: "short" });
  const dateTime = (ms: number) => format.format(ms);
  const zoneName = (ms: number) => names.formatToParts(ms).at(-1)?.value ?? "";
  return {
    scale: zone === "utc" ? scaleUtc<number> : scaleTime<number>,
    dateTime,
    zoneName,
    instant: (ms: number) => `${dateTime(ms)} ${zoneName(ms)}`,
    period({ fromMs, toMs }: Period) {
      const from = dateTime(fromMs);
      return `${from} to ${dateTime(toMs).replace(from.slice(0, -8), "")} ${zoneName(toMs)}`;
    },
    clock: (ms: number) => dateTime(ms).slice(-8),
    day: (ms: number) => days.format(ms),
    /** To and from the value of a `datetime-local` input, which names no zone. */
    toField: (ms: number) => dateTime(ms).replace(" ", "T").slice(0, -3),
    fromField: (text: string) => Date.parse(zone === "utc" ? `${text}Z` : text),
  };
}

export const TIMES = { utc: timeIn("utc"), local: timeIn("local") };

export type Time = ReturnType<typeof timeIn>;

/** Formats and scales for the time zone that the reader chose. */
export const useTime = (): Time => TIMES[useContext(ZoneContext)];

import * as E from "fp-ts/lib/Either.js";
import { LIMIT_SECONDS_MAX } from "./limits.ts";

const SECONDS_IN: Record<string, number> = { ms: 0.001, s: 1, m: 60, h: 3600, d: 86_400 };
const PART = /(\d+(?:\.\d+)?|\.\d+)(ms|s|m|h|d)/g;
const LENGTH_MAX = 40;

/** Reads a duration as Go writes it (`90s`, `1h30m`, `0`), and days, into seconds. */
export function parseDuration(text: string): E.Either<string, number> {
  if (text === "0") return E.right(0);
  const parts = text.length > LENGTH_MAX ? [] : [...text.matchAll(PART)];
  if (!parts.length || parts.map(([part]) => part).join("") !== text) {
    return E.left("write a duration with its unit, such as 90s, 5m or 1h30m");
  }
  const seconds = parts.reduce((sum, [, amount, unit = ""]) => sum + Number(amount) * (SECONDS_IN[unit] ?? 0), 0);
  return seconds > LIMIT_SECONDS_MAX ? E.left("a duration can be at most 100 years") : E.right(seconds);
}

/** `45s`, `7m`, `1h30m`, `2d3h`: to the second below an hour, and then the two largest units. */
export function formatDuration(seconds: number): string {
  const whole = Math.round(seconds);
  const pair = (total: number, per: number, large: string, small: string) =>
    `${Math.floor(total / per)}${large}${total % per ? `${total % per}${small}` : ""}`;
  if (whole < 60) return `${whole}s`;
  if (whole < 3600) return pair(whole, 60, "m", "s");
  const minutes = Math.round(whole / 60);
  return minutes < 48 * 60 ? pair(minutes, 60, "h", "m") : pair(Math.round(minutes / 60), 24, "d", "h");
}

export const formatMs = (ms: number): string => formatDuration(ms / 1000);

/** For a caller that has its own way to refuse: `onFault` gets the advice, and gives or throws what stands in. */
export const secondsOr = <Fallback>(text: string, onFault: (advice: string) => Fallback): number | Fallback =>
  E.getOrElseW(onFault)(parseDuration(text));

import { formatPercent } from "@jobclock/projections/report";

export const formatCount = new Intl.NumberFormat("en").format;

export const counted = (count: number, noun: string): string =>
  `${formatCount(count)} ${noun}${count === 1 ? "" : "s"}`;

/** For a style. */
export const percentOf = (part: number, whole: number): string => `${whole ? (100 * part) / whole : 0}%`;

export const formatShare = (part: number, whole: number): string => formatPercent(whole ? part / whole : 0);

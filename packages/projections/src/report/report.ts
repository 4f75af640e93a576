import { type Policy, UserError } from "@jobclock/engine";
import { type Aggregate, type AggregateOptions, Aggregation } from "../aggregate/index.ts";
import { type Filter, filtered, type Key, periodOf, type Sheet, type Window } from "../sheet/index.ts";
import { type Previous, windowBefore } from "./compare.ts";
import type { Price } from "./money.ts";
import { Retrial, type WhatIf } from "./what-if.ts";

export interface ReportOptions extends AggregateOptions {
  by: Key[];
  /** Asks how the workloads would have ended under it. The figures stay those of what happened. */
  policy?: Policy;
  prices?: Price[];
  /** Adds the window before. It needs `sinceMs`. */
  compare?: boolean;
}

export interface Report extends Omit<ReportOptions, "compare">, Aggregate {
  whatIf?: WhatIf;
  previous?: Previous;
}

/** What reports and advice read. */
export interface Sheets {
  /** Up to which open workloads are drawn. */
  atMs: number;
  /** The window only spares reading: more may come. */
  sheets(window: Window): Iterable<Sheet>;
}

export function demandOrder({ sinceMs = -Infinity, untilMs = Infinity }: Window): void {
  if (sinceMs >= untilMs) throw new UserError("since must be earlier than until");
}

function earlierWindow({ sinceMs, untilMs }: Window, atMs: number) {
  if (sinceMs === undefined) throw new UserError("to compare, give the window a start with since");
  return windowBefore({ fromMs: sinceMs, toMs: untilMs ?? Math.max(sinceMs, atMs) });
}

/**
 * Sums workloads up in one pass, keeping none of them.
 *
 * @example reportOf(fleet, { by: ["reason"], sinceMs, policy: { timeoutSeconds: 3600 } }).rows[0]
 */
export function reportOf(source: Sheets, options: ReportOptions & Filter): Report {
  const { by, sinceMs, untilMs, sloSeconds, prices } = options;
  demandOrder(options);
  const policy = Object.values(options.policy ?? {}).some((value) => value !== undefined) ? options.policy : undefined;
  const before = options.compare ? earlierWindow(options, source.atMs) : undefined;
  const present = new Aggregation(options, by);
  const earlier = before && new Aggregation({ sinceMs: before.window.fromMs, untilMs: sinceMs, sloSeconds }, by);
  const retrial = policy && new Retrial(policy, periodOf(options));

  for (const sheet of filtered(source.sheets({ sinceMs: before?.window.fromMs ?? sinceMs, untilMs }), options)) {
    for (const reader of [present, earlier, retrial]) reader?.add(sheet);
  }
  return {
    ...{ by, sinceMs, untilMs, sloSeconds, prices, policy },
    ...present.result(),
    whatIf: retrial?.result(),
    previous: earlier && { ...before, ...earlier.result() },
  };
}

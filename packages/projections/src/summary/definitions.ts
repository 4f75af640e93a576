import { isWaiting, STATES, type State, sumOf } from "@jobclock/engine";
import type { Summary } from "./summary.ts";

export type Totals = Record<State, number>;

export const noTotals = (): Totals => Object.fromEntries(STATES.map((state) => [state, 0])) as Totals;

export const sumOver = (totals: Totals, isMeant: (state: State) => boolean = () => true): number =>
  sumOf(STATES, (state) => (isMeant(state) ? totals[state] : 0));

/** What reports and the page call a wait. The fair clock pauses for a suspension too, but somebody chose that. */
export const isWait = (state: State): boolean => isWaiting(state) && state !== "suspended";

/** Time that is known not to have gone to the work, and that nobody chose. */
export const isLostTime = (state: State): boolean =>
  state !== "running" && state !== "unknown" && state !== "suspended";

/** It has been unable to start for longer than its grace. */
export const isStuckPastGrace = ({ stuck, drawnToMs }: Pick<Summary, "stuck" | "drawnToMs">): boolean =>
  stuck !== undefined && stuck.surfacesAtMs <= drawnToMs;

export const waitSecondsOf = ({ spans }: Summary): number =>
  sumOf(spans, ([state, seconds]) => (isWait(state) ? seconds : 0));

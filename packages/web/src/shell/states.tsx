import { isCharged, type Outcome, type Side, STATES, type State } from "@jobclock/engine";
import type { ComponentChildren } from "preact";
import { formatSpan } from "./time.ts";

export const MEANING: Record<State, string> = {
  queued: "Its queue has not admitted it or has evicted it, or it waits for a lock",
  suspended: "Someone suspended it, Kueue deactivated it, or it waits for approval",
  blocked: "The cluster cannot give it a place",
  unknown: "The input does not show what happened",
  gated: "A scheduling gate holds the pod",
  starting: "The pod is being created, placed or started",
  stuck: "It is placed but cannot start",
  running: "A main container runs",
  backoff: "An attempt failed and the next has not begun",
  finishing: "The work is over and the controller has not yet said so",
};

/** The order of a stack, from the bottom. */
export const RUNNING_FIRST: State[] = ["running", ...STATES.filter((state) => state !== "running").reverse()];

/** Every workload starts, runs and finishes. Any other state is something that a reader may have come for. */
export const isTrouble = ({ state }: { state: State }): boolean =>
  state !== "starting" && state !== "running" && state !== "finishing";

/** Stripes mean that the fair clock is paused, so that the distinction that matters most needs no colour. */
export const paintOf = (state: State): string => `paint ${state}${isCharged(state) ? "" : " paused"}`;

export const Swatch = ({ state }: { state: State }) => <i class={`swatch ${paintOf(state)}`} />;

const SIGNS = { succeeded: "✓", failed: "✕", deleted: "–" };

export function Status({ state, result }: { state: State | "ended"; result: Outcome["result"] | undefined }) {
  if (state !== "ended") {
    return (
      <span class="status">
        <Swatch state={state} />
        {state}
      </span>
    );
  }
  return <span class={`status ${result}`}>{result ? `${SIGNS[result]} ${result}` : "? ended"}</span>;
}

export function Legend({
  totalsMs,
  format = formatSpan,
  children,
}: {
  totalsMs: Record<State, number>;
  format?(ms: number): string;
  children?: ComponentChildren;
}) {
  return (
    <ul class="legend">
      {STATES.filter((state) => totalsMs[state] > 0).map((state) => (
        <li key={state} title={MEANING[state]}>
          <Swatch state={state} />
          {state} <b>{format(totalsMs[state])}</b>
        </li>
      ))}
      {children}
      <li class="muted">Stripes: the fair clock is paused</li>
    </ul>
  );
}

/** Who could have ended a wait. */
export const SIDE_WORDS: Record<string, string> = {
  workload: "the workload's side",
  cluster: "the cluster's side",
  unknown: "side unknown",
} satisfies Record<Side, string>;

import type { State } from "@jobclock/engine";
import type { Totals } from "@jobclock/projections/summary";
import { percentOf } from "../shell/numbers.ts";
import { paintOf, RUNNING_FIRST } from "../shell/states.tsx";
import { formatSpan } from "../shell/time.ts";

type Part = [state: State, ms: number];

export const partsOf = (totalsMs: Totals): Part[] => RUNNING_FIRST.map((state) => [state, totalsMs[state]]);

const describeParts = (parts: Part[]): string =>
  parts.flatMap(([state, ms]) => (ms ? `${state} ${formatSpan(ms)}` : [])).join(", ");

/** A part this small would not fill a pixel. Leaving it out bounds the elements in a bar. */
const SHARE_MIN = 0.002;

/** States side by side. `fullMs` is the time that fills the whole length. */
export function Bar({ parts, fullMs, about }: { parts: Part[]; fullMs: number; about?: string }) {
  const shown = parts.filter(([, ms]) => ms > fullMs * SHARE_MIN);
  const words = (about ? `${about}: ` : "") + describeParts(shown);
  return (
    <span class="bar" role="img" aria-label={words} title={words}>
      {shown.map(([state, ms], index) => (
        <i key={index} class={paintOf(state)} style={{ flexBasis: percentOf(ms, fullMs) }} />
      ))}
    </span>
  );
}

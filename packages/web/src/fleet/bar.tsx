import { STATES, type State } from "@jobclock/engine";
import type { Totals } from "@jobclock/projections/summary";
import { percentOf } from "../shell/numbers.ts";
import { paintOf } from "../shell/states.tsx";
import { formatSpan } from "../shell/time.ts";

interface Props {
  totalsMs: Totals;
  /** The time that fills the whole length. */
  fullMs: number;
  /** Those to draw, in this order. */
  states?: readonly State[];
  lostWorkMs?: number;
  about?: string;
}

/** States side by side. */
export function Bar({ totalsMs, fullMs, states = STATES, lostWorkMs = 0, about }: Props) {
  const parts = [
    ...states.map((state) => ({ name: state, ms: totalsMs[state], paint: paintOf(state) })),
    { name: "lost work", ms: lostWorkMs, paint: "lost-work" },
  ].filter(({ ms }) => ms > 0);
  const words = (about ? `${about}: ` : "") + parts.map(({ name, ms }) => `${name} ${formatSpan(ms)}`).join(", ");
  return (
    <span class="bar" role="img" aria-label={words} title={words}>
      {parts.map(({ name, ms, paint }) => (
        <i key={name} class={paint} style={{ flexBasis: percentOf(ms, fullMs) }} />
      ))}
    </span>
  );
}

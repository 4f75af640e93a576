import { isCharged } from "@jobclock/engine";
import type { ComponentChildren } from "preact";
import { MEANING, Swatch } from "../shell/states.tsx";
import { formatSpan, useTime } from "../shell/time.ts";
import type { Selection } from "../timeline/selection.ts";
import { Exhibit, type Origin } from "./exhibit.tsx";

function Fact({ name, children }: { name: string; children: ComponentChildren }) {
  if (!children) return null;
  return (
    <>
      <dt>{name}</dt>
      <dd>{children}</dd>
    </>
  );
}

export function Evidence({ selection, ...origin }: Origin & { selection: Selection }) {
  const { interval, attempt, slot } = selection;
  const time = useTime();
  const { state, reason, message, fromMs, toMs, heldUpBy, evidence } = interval;
  const ending = attempt?.ending;
  return (
    <section class="card evidence" aria-label="Evidence">
      <header>
        <h2>
          <Swatch state={state} />
          {state} for {formatSpan(toMs - fromMs)}
          {reason && ` · ${reason}`}
        </h2>
        <span class="muted">Click any interval for its evidence</span>
      </header>
      <p class="muted">
        {MEANING[state]}. {!attempt && `The fair clock ${isCharged(state) ? "counts" : "pauses for"} this state.`}
      </p>
      {message && <blockquote>{message}</blockquote>}
      <dl>
        <Fact name="When">{time.period(interval)}</Fact>
        <Fact name="Held up by">{heldUpBy}</Fact>
        <Fact name="Pod">{attempt && `${attempt.pod} (${slot})`}</Fact>
        <Fact name="Node">{attempt?.node}</Fact>
        <Fact name="Pod's end">
          {ending && `${ending.reason}${ending.exitCode === undefined ? "" : `, exit code ${ending.exitCode}`}`}
        </Fact>
      </dl>
      {evidence.map((id) => (
        <Exhibit key={id} evidence={id} {...origin} />
      ))}
    </section>
  );
}

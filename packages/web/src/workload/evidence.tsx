import { type Interval, isCharged, type Ledger, type WorkloadFacts } from "@jobclock/engine";
import type { ComponentChildren } from "preact";
import { formatCount } from "../shell/numbers.ts";
import { MEANING, Swatch } from "../shell/states.tsx";
import { formatSpan, useTime } from "../shell/time.ts";
import { lostPeriodsOf } from "../timeline/lanes.ts";
import { graceChargedIn } from "../timeline/segment-layout.ts";
import type { Selection } from "../timeline/selection.ts";
import { Exhibit, Message } from "./exhibit.tsx";

function Fact({ name, children }: { name: string; children: ComponentChildren }) {
  if (!children) return null;
  return (
    <>
      <dt>{name}</dt>
      <dd>{children}</dd>
    </>
  );
}

function chargeOf(interval: Interval, { clocks }: Ledger): string {
  const graceMs = graceChargedIn(interval, clocks[0]?.counted ?? []);
  if (graceMs) return `The fair clock counts ${formatSpan(graceMs)} of this, as the grace.`;
  return `The fair clock ${isCharged(interval.state) ? "counts" : "pauses for"} this state.`;
}

export function Evidence({ selection, ledger, facts }: { selection: Selection; ledger: Ledger; facts: WorkloadFacts }) {
  const { interval, attempt, slot } = selection;
  const time = useTime();
  const { state, reason, message, fromMs, toMs, heldUpBy, heldUpByOthers, evidence } = interval;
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
        {MEANING[state]}. {!attempt && chargeOf(interval, ledger)}
      </p>
      <Message text={message} {...{ evidence, facts }} />
      <dl>
        <Fact name="When">{time.period(interval)}</Fact>
        <Fact name="Cause">{interval.cause}</Fact>
        <Fact name="Held up by">
          {heldUpBy && heldUpBy + (heldUpByOthers ? `, and ${formatCount(heldUpByOthers)} more` : "")}
        </Fact>
        <Fact name="Pod">{attempt && `${attempt.pod} (${slot})`}</Fact>
        <Fact name="Node">{attempt?.node}</Fact>
        <Fact name="Pod's end">
          {ending && `${ending.reason}${ending.exitCode === undefined ? "" : `, exit code ${ending.exitCode}`}`}
        </Fact>
        <Fact name="Work lost">
          {attempt &&
            lostPeriodsOf(attempt, ledger.lostWork)
              .map(({ loss }) => loss.message)
              .join(" ")}
        </Fact>
      </dl>
      {evidence.map((id) => (
        <Exhibit key={id} evidence={id} facts={facts} />
      ))}
    </section>
  );
}

import { formatDuration, GRACE_SECONDS_DEFAULT, type Ledger, type Policy } from "@jobclock/engine";
import { Card, Choice, Field } from "../shell/controls.tsx";
import { NO_WHAT_IF, readDuration, readTimeout } from "../shell/policy.ts";
import type { Params, SetParams } from "../shell/route.ts";
import { consequenceOf, isLimitKnown, surfacingOf } from "./consequence.ts";

interface Props {
  ledger: Ledger;
  policy: Policy;
  params: Params;
  setParams: SetParams;
}

export function WhatIf({ ledger, policy, params, setParams }: Props) {
  const { tone, lead, detail } = consequenceOf(ledger);
  const timeoutFault = readTimeout(params.timeout).fault;
  const graceFault = readDuration(params.grace).fault;
  const fault = timeoutFault ?? graceFault;
  const limitSeconds = ledger.clocks[0]?.limitSeconds;
  const noLimit = isLimitKnown(ledger) ? "none" : "unknown";
  const reset = (
    <button
      type="button"
      disabled={!Object.keys(NO_WHAT_IF).some((name) => params[name])}
      onClick={() => setParams(NO_WHAT_IF)}
    >
      Reset
    </button>
  );
  return (
    <Card title="What if" class="what-if" aside={reset}>
      <div class="fields">
        <Field
          label="Timeout"
          value={params.timeout}
          placeholder={limitSeconds === undefined ? noLimit : formatDuration(limitSeconds)}
          isInvalid={timeoutFault !== undefined}
          onChange={(timeout) => setParams({ timeout })}
        />
        <Field
          label="Grace"
          value={params.grace}
          placeholder={formatDuration(policy.graceSeconds ?? ledger.declared.graceSeconds ?? GRACE_SECONDS_DEFAULT)}
          isInvalid={graceFault !== undefined}
          onChange={(grace) => setParams({ grace })}
        />
        <div>
          On resume
          <Choice
            label="On resume"
            value={policy.onResume ?? "keep"}
            options={[
              ["keep", "Keep"],
              ["reset", "Start afresh"],
            ]}
            onChange={(resume) => setParams({ resume })}
          />
        </div>
        <label class="check">
          <input
            type="checkbox"
            checked={Boolean(policy.chargeGrace)}
            onChange={(event) => setParams({ chargeGrace: String(event.currentTarget.checked) })}
          />
          Charge the grace
        </label>
      </div>
      <p class={`consequence ${tone}`} role="status">
        <b>{lead}</b> {detail} {surfacingOf(ledger)}
      </p>
      {fault && <p class="bad">Not applied: {fault}.</p>}
    </Card>
  );
}

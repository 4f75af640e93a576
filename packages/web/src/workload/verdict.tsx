import type { Ledger } from "@jobclock/engine";
import { adviceFor, verdictOf } from "@jobclock/projections";
import { Card } from "../shell/controls.tsx";
import { Reasons } from "./reasons.tsx";

/** The verdict has said these in its own words. */
const IN_VERDICT = ["deadline-spent-waiting", "never-ran"];

function Words({ ledger }: { ledger: Ledger }) {
  const verdict = verdictOf(ledger);
  const [lead, ...rest] = verdict.split(/(?<=\.) /);
  const findings = ledger.findings.filter(({ code }) => !IN_VERDICT.includes(code));
  return (
    <>
      <p class="sentence">
        <b>{lead}</b> {rest.join(" ")}
      </p>
      <ul class="findings">
        <Reasons ledger={ledger} verdict={verdict} />
        {findings.map(({ code, message }) => (
          <li key={code + message}>
            <code>{code}</code>
            <span>{message}</span>
          </li>
        ))}
      </ul>
    </>
  );
}

/** The final verdict keeps its room during time travel, or the cursor would jump about under the pointer. */
export const Verdict = ({ ledger, whole }: { ledger: Ledger; whole: Ledger }) => (
  <div class="verdict">
    <section aria-label="Verdict">
      <Words ledger={ledger} />
    </section>
    {ledger !== whole && (
      <div class="spacer" inert>
        <Words ledger={whole} />
      </div>
    )}
  </div>
);

export function Advice({ ledger }: { ledger: Ledger }) {
  const advice = adviceFor(ledger);
  if (!advice.length) return null;
  return (
    <Card title="What to do" class="advice">
      <ol>
        {advice.map(({ text, command }) => (
          <li key={text}>
            {text}
            {command && <pre>{command}</pre>}
          </li>
        ))}
      </ol>
    </Card>
  );
}

import { type Culprit, KINDS, type Ledger } from "@jobclock/engine";
import { lossSentence, lossTotalsOf } from "@jobclock/projections";
import { CULPRITS_SHOWN_MAX } from "../limits.ts";
import { formatCount } from "../shell/numbers.ts";
import { fleetHref } from "../shell/route.ts";
import { SIDE_WORDS } from "../shell/states.tsx";
import { formatSpan } from "../shell/time.ts";

const isWorkload = ({ kind }: Culprit): boolean => KINDS.some((adapter) => adapter.kind === kind);

/** The fleet's table, for those that it can list. */
function hrefFor(culprit: Culprit): string | undefined {
  const { kind, namespace, name } = culprit;
  if (kind === "Node") return fleetHref({ where: `node=${name}` });
  return isWorkload(culprit) && namespace ? fleetHref({ namespace, q: name }) : undefined;
}

function Culprits({ by }: { by: Culprit[] }) {
  const named = new Map(by.map((one) => [`${one.kind} ${one.namespace ? `${one.namespace}/` : ""}${one.name}`, one]));
  if (!named.size) return null;
  return (
    <span class="culprits">
      <span class="muted">Ask or look at</span>
      {[...named].slice(0, CULPRITS_SHOWN_MAX).map(([name, culprit]) => (
        <a key={name} href={hrefFor(culprit)}>
          {name}
        </a>
      ))}
      {named.size > CULPRITS_SHOWN_MAX && <span>and {formatCount(named.size - CULPRITS_SHOWN_MAX)} more</span>}
    </span>
  );
}

function reasonsOf(ledger: Ledger, verdict: string) {
  const unlessSaid = (sentence: string) => (verdict.toLowerCase().includes(sentence.toLowerCase()) ? "" : sentence);
  const waits = ledger.causes.map(({ code, ms, side, message, by }) => {
    return { code, lead: `${formatSpan(ms)}, ${SIDE_WORDS[side]}.`, message: unlessSaid(message), by };
  });
  const losses = lossTotalsOf(ledger).map((loss) => ({
    code: loss.code,
    lead: "Lost work.",
    message: unlessSaid(lossSentence(loss)),
    by: ledger.lostWork.flatMap(({ code, by }) => (code === loss.code ? by : [])),
  }));
  return [...waits, ...losses.filter(({ message, by }) => message || by.length)];
}

/** Why it waited and what work it lost, each with whom to ask. What the verdict has said is not said again. */
export function Reasons({ ledger, verdict }: { ledger: Ledger; verdict: string }) {
  return reasonsOf(ledger, verdict).map(({ code, lead, message, by }) => (
    <li key={code + lead}>
      <code>{code}</code>
      <span>
        <b>{lead}</b> {message} <Culprits by={by} />
      </span>
    </li>
  ));
}

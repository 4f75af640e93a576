import { type Culprit, groupBy, KINDS, type Ledger, type LostWork, sumOf } from "@jobclock/engine";
import type { ComponentChildren } from "preact";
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

const Reason = ({
  code,
  lead,
  by,
  children,
}: {
  code: string;
  lead: string;
  by: Culprit[];
  children: ComponentChildren;
}) => (
  <li>
    <code>{code}</code>
    <span>
      <b>{lead}</b> {children} <Culprits by={by} />
    </span>
  </li>
);

function leadOf(losses: LostWork[]): string {
  const lost = `Up to ${formatSpan(sumOf(losses, ({ ms }) => ms))} of work`;
  return losses.length > 1 ? `${lost}, in ${formatCount(losses.length)} attempts. The last:` : `${lost}.`;
}

/** Why it waited and what work it lost, each with whom to ask. */
export function Reasons({ ledger: { causes, lostWork } }: { ledger: Ledger }) {
  return (
    <>
      {causes.map(({ code, ms, side, message, by }) => (
        <Reason key={code} code={code} lead={`${formatSpan(ms)}, ${SIDE_WORDS[side]}.`} by={by}>
          {message}
        </Reason>
      ))}
      {[...groupBy(lostWork, ({ code }) => code)].map(([code, losses]) => (
        <Reason key={`lost ${code}`} code={code} lead={leadOf(losses)} by={losses.flatMap(({ by }) => by)}>
          {losses.at(-1)?.message}
        </Reason>
      ))}
    </>
  );
}

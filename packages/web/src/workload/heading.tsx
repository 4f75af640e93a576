import { DEFAULT_CLUSTER, type Ledger, type Policy } from "@jobclock/engine";
import { counted, formatCount } from "../shell/numbers.ts";
import { describePolicy } from "../shell/policy.ts";
import { fleetHref, hrefOf } from "../shell/route.ts";
import { Status } from "../shell/states.tsx";
import { useTime } from "../shell/time.ts";
import { useArrival } from "../shell/use-route.ts";

interface Props {
  ledger: Ledger;
  slots: number;
  policy: Policy;
  cursorMs?: number;
}

export function Heading({ ledger, slots, policy, cursorMs }: Props) {
  const judgedWith = describePolicy(policy);
  const { cluster, kind, namespace, name, owner, queue, gang, state, outcome } = ledger;
  const time = useTime();
  useArrival(`${namespace}/${name}`);
  const details = [
    owner ? `${kind} of ${owner.kind} ${owner.name}` : kind,
    slots > 1 && (gang ? `gang of ${formatCount(slots)}` : counted(slots, "slot")),
    queue && `queue ${queue}`,
    cluster !== DEFAULT_CLUSTER && `cluster ${cluster}`,
    judgedWith && `judged with ${judgedWith}`,
    cursorMs === undefined && `created ${time.instant(ledger.createdAtMs)}`,
  ];
  return (
    <header class="heading">
      <nav aria-label="Breadcrumb">
        <a href={fleetHref()}>Fleet</a> / <a href={fleetHref({ namespace })}>{namespace}</a> /
      </nav>
      <h1 tabIndex={-1}>{name}</h1>
      <Status state={state} result={outcome?.result} />
      <p class="muted">{details.filter(Boolean).join(" · ")}</p>
      {owner && cursorMs === undefined && (
        <a href={hrefOf({ view: "timeouts", params: { cluster, namespace, q: owner.name } })}>Its other runs</a>
      )}
      {cursorMs !== undefined && <mark>as it stood at {time.instant(cursorMs)}</mark>}
    </header>
  );
}

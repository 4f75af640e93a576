import type { Culprit } from "../../model/causes.ts";
import { sumOf } from "../../model/collections.ts";
import { formatMs } from "../../model/duration.ts";
import type { WorkloadFacts } from "../../model/facts.ts";
import type { Finding, Ledger } from "../../model/ledger.ts";
import { isAccelerator } from "../../model/quantity.ts";
import { lengthOf, overlapMs } from "../../model/spans.ts";
import { plural } from "../../model/words.ts";
import type { Rule } from "./rule.ts";

const NAMED_MAX = 5;
const HIDDEN = "";

/** The findings that name others are a fixed lead and a list, so that the list can be written again without some. */
function naming(code: string, lead: string, culprits: Culprit[]): Finding {
  const shown = culprits.filter(({ name }) => name !== HIDDEN);
  const words = shown.slice(0, NAMED_MAX).map(({ kind, namespace, name, node, amount }) => {
    const who = `${kind === "Pod" ? "pod" : kind} ${namespace}/${name}`;
    return node ? `${who} (${amount} on ${node})` : who;
  });
  const [more, hidden] = [shown.length - words.length, culprits.length - shown.length];
  if (more) words.push(`${more} more`);
  if (hidden) words.push(`${plural(hidden, culprits[0]?.kind === "Pod" ? "pod" : "workload")} in other namespaces`);
  const list = words.length > 1 ? `${words.slice(0, -1).join(", ")} and ${words.at(-1)}` : words[0];
  return { code, message: `${lead} ${list}.`, lead, culprits };
}

const gpusHeldBy: Rule = ({ ledger, facts }) => {
  const holders = (facts.neighbours?.surveys ?? [])
    .flatMap(({ resource = "", holders }) =>
      isAccelerator(resource)
        ? holders.map((holder) => ({ ...holder, accelerators: { [resource]: holder.amount } }))
        : [],
    )
    .filter((holder, index, all) => all.findIndex(({ uid }) => uid === holder.uid) === index);
  const resources = new Set(holders.flatMap((holder) => Object.keys(holder.accelerators)));
  return [...resources].sort().flatMap((resource) => {
    const waits = ledger.intervals.filter(
      ({ state, message }) => state === "blocked" && message?.includes(`Insufficient ${resource}`),
    );
    const culprits = holders.flatMap(({ namespace, name, node, accelerators, fromMs, toMs = Infinity }) => {
      const amount = accelerators[resource];
      const wasInTheWay = waits.some((wait) => overlapMs(wait, { fromMs, toMs }) > 0);
      return amount && wasInTheWay ? [{ kind: "Pod", namespace, name, node, amount }] : [];
    });
    const lead = `It waited ${formatMs(sumOf(waits, lengthOf))} for ${resource}, held on the nodes that it could use by`;
    return culprits.length ? [naming("gpus-held-by", lead, culprits)] : [];
  });
};

const preempted: Rule = ({ ledger, facts, view }) => {
  const waits = ledger.intervals.filter(({ state, reason }) => state === "queued" && reason === "Preempted");
  if (!waits.length) return [];
  const uids = new Set(waits.map(({ message }) => view.tree.kinds.preemptorIn(message)));
  const culprits = (facts.neighbours?.preemptors ?? []).filter(({ uid }) => uids.has(uid));
  const times = waits.length === 1 ? "once" : `${waits.length} times`;
  const lead = `Kueue preempted it ${times}, which cost ${formatMs(sumOf(waits, lengthOf))} in the queue`;
  if (!culprits.length) return [{ code: "preempted", message: `${lead}.` }];
  return [
    naming(
      "preempted",
      `${lead}, to make room for`,
      culprits.map(({ uid: _, ...culprit }) => culprit),
    ),
  ];
};

export const ABOUT_OTHERS: Rule[] = [gpusHeldBy, preempted];

type MaySee = (namespace: string) => boolean;

const hide = <Other extends { namespace: string; name: string }>(others: Other[], maySee: MaySee): Other[] =>
  others.map((other) => {
    if (maySee(other.namespace)) return other;
    // A preemptor's UID is in Kueue's own message to the workload, and links the two.
    return {
      ...other,
      namespace: HIDDEN,
      name: HIDDEN,
      ...("node" in other && { node: HIDDEN, uid: HIDDEN, workload: undefined }),
    };
  });

/** The ledger as someone may see it who cannot list pods in every namespace. */
export function hideOtherNamespaces(ledger: Ledger, maySee: MaySee): Ledger {
  const findings = ledger.findings.map((finding) =>
    finding.culprits ? naming(finding.code, finding.lead ?? "", hide(finding.culprits, maySee)) : finding,
  );
  return { ...ledger, findings };
}

/** The same for a workload's facts. */
export function hideNeighbours(facts: WorkloadFacts, maySee: MaySee): WorkloadFacts {
  const neighbours = facts.neighbours && {
    ...facts.neighbours,
    surveys: facts.neighbours.surveys?.map((survey) => ({ ...survey, holders: hide(survey.holders, maySee) })),
    preemptors: facts.neighbours.preemptors && hide(facts.neighbours.preemptors, maySee),
  };
  const objects = facts.objects.map((object) => (object.neighbours ? { ...object, neighbours } : object));
  return { ...facts, objects, neighbours };
}

import type { Culprit } from "../../model/causes.ts";
import type { WorkloadFacts } from "../../model/facts.ts";
import type { Finding, Ledger } from "../../model/ledger.ts";
import type { Holder, Neighbours } from "../../model/neighbours.ts";
import { HIDDEN, nameOf, namesOf, withLossMessage, withMessage } from "./naming.ts";

type MaySee = (namespace: string) => boolean;

const NAMED_IN_A_FINDING_MAX = 5;

export function naming(code: string, lead: string, culprits: Culprit[]): Finding {
  const describe = (culprit: Culprit) =>
    `${nameOf(culprit)}${culprit.node ? ` (${culprit.amount} on ${culprit.node})` : ""}`;
  return { code, message: `${lead} ${namesOf(culprits, NAMED_IN_A_FINDING_MAX, describe)}.`, lead, culprits };
}

/** Of a hidden one only this stays: that it is a pod or a workload, and that it holds. */
const hidden = (culprits: Culprit[], maySee: MaySee): Culprit[] =>
  culprits.map((culprit) =>
    !culprit.namespace || maySee(culprit.namespace)
      ? culprit
      : {
          kind: culprit.kind === "Pod" ? "Pod" : "Workload",
          namespace: HIDDEN,
          name: HIDDEN,
          holds: culprit.holds,
          amongOthers: culprit.amongOthers,
        },
  );

/** The ledger as someone may see it who cannot list pods in every namespace. */
export function hideOtherNamespaces(ledger: Ledger, maySee: MaySee): Ledger {
  const findings = ledger.findings.map((finding) =>
    finding.culprits ? naming(finding.code, finding.lead ?? "", hidden(finding.culprits, maySee)) : finding,
  );
  const causes = ledger.causes.map((cause) => withMessage({ ...cause, by: hidden(cause.by, maySee) }));
  const lostWork = ledger.lostWork.map((loss) => withLossMessage({ ...loss, by: hidden(loss.by, maySee) }));
  return { ...ledger, findings, causes, lostWork };
}

function hiddenNeighbours({ surveys, preemptors, ...rest }: Neighbours, maySee: MaySee): Neighbours {
  // Numbers stand in for UIDs, so that the pods of one hidden workload still count as one.
  const numbers = new Map<string, string>();
  const numberOf = (uid: string) => numbers.get(uid) ?? (numbers.set(uid, `hidden-${numbers.size}`).get(uid) as string);
  const hide = (holder: Holder): Holder => {
    if (maySee(holder.namespace)) return holder;
    const { uid, amount, fromMs, toMs, workload, driver } = holder;
    const nameless = workload && { kind: "Workload", name: HIDDEN, uid: numberOf(workload.uid) };
    return { uid: numberOf(uid), namespace: HIDDEN, name: HIDDEN, amount, fromMs, toMs, driver, workload: nameless };
  };
  return {
    ...rest,
    surveys: surveys?.map((survey) => ({ ...survey, holders: survey.holders.map(hide) })),
    // A preemptor's UID is in the message to the workload, and links the two.
    preemptors: preemptors?.map((other) =>
      maySee(other.namespace) ? other : { uid: other.uid, ...(hidden([other], maySee)[0] as Culprit) },
    ),
  };
}

/** The same for a workload's facts. */
export function hideNeighbours(facts: WorkloadFacts, maySee: MaySee): WorkloadFacts {
  const neighbours = facts.neighbours && hiddenNeighbours(facts.neighbours, maySee);
  const objects = facts.objects.map((object) => (object.neighbours ? { ...object, neighbours } : object));
  return { ...facts, objects, neighbours };
}

// Why no node would take a pod however empty it was.
import { shortagesIn } from "../../context/demand.ts";
import { objectionsOf, type Rejection } from "../../context/messages/scheduler.ts";
import { lackOf, selectorsOf } from "../../context/node-fit.ts";
import type { Side } from "../../model/causes.ts";
import type { Room } from "../../model/neighbours.ts";
import type { Placement } from "../../model/pod.ts";
import { formatAmount } from "../../model/quantity.ts";
import { listed } from "../../model/words.ts";
import { nodesNamed, type Tense, type Why } from "./why.ts";

export function tooBig(
  t: Tense,
  side: Side,
  placement: Placement | undefined,
  rejection: Rejection,
  largest?: Room["largest"],
): Why {
  const shortages = shortagesIn(rejection);
  const resource = (largest && lackOf(placement ?? {}, largest.allocatable)) ?? shortages.join(" or ");
  const need = placement?.requests?.[resource];
  const has = formatAmount(resource, largest?.allocatable[resource] ?? 0);
  const node = selectorsOf(placement ?? {}).length ? "node that it matches" : "node";
  const asks = need
    ? `Each pod asks for ${formatAmount(resource, need)} ${resource}`
    : `Each pod asks for more ${resource}`;
  const size = has === "0" ? `no ${node} ${t("has", "had")} any` : `the largest ${node} ${t("has", "had")} ${has}`;
  const unseen = need ? `, which is more than any ${node} ${t("has", "had")}` : ` than any ${node} ${t("has", "had")}`;
  return {
    code: "too-big",
    side,
    summary: `${asks}${largest ? `, and ${size}` : unseen}.`,
    by: has === "0" ? [] : nodesNamed([largest?.node]),
    detail: { resource, amount: largest && has },
  };
}

export function noMatchingNode(t: Tense, side: Side, placement: Placement | undefined): Why {
  const selectors = selectorsOf(placement ?? {});
  const what = placement?.nodeTerms ? "node affinity" : "node selector";
  return {
    code: "no-matching-node",
    side,
    summary: `No node ${t("matches", "matched")} its ${selectors.length ? `${what}, ${selectors.join(" or ")}` : "node selector or affinity"}.`,
    by: [],
    detail: { selector: selectors[0] },
  };
}

const subjectOf = (names: string[]): string =>
  names.length ? `${names.length === 1 ? "Node" : "Nodes"} ${listed(names)}` : "The nodes that it matches";

export function cordoned(t: Tense, names: string[]): Why {
  const verb = names.length === 1 ? t("is", "was") : t("are", "were");
  const which = names.length ? `, which it ${t("can", "could")} otherwise use,` : "";
  const subject = subjectOf(names);
  return { code: "cordoned", side: "cluster", summary: `${subject}${which} ${verb} cordoned.`, by: nodesNamed(names) };
}

export const isControlPlaneTaint = (taint = ""): boolean =>
  /^(node-role\.kubernetes\.io\/|CriticalAddonsOnly)/.test(taint);

export function tainted(t: Tense, rejection: Rejection, nodes: NonNullable<Room["tainted"]> = []): Why {
  const quoted = objectionsOf(rejection, "taint").flatMap(({ subject }) => subject ?? []);
  const taints = nodes.length ? nodes.map(({ taint }) => taint) : quoted;
  const taint = taints.find((other) => !isControlPlaneTaint(other)) ?? taints[0];
  const names = nodes.filter((node) => node.taint === taint).map(({ node }) => node);
  const subject = subjectOf(names);
  const verb = t(names.length === 1 ? "has" : "have", "had");
  return {
    code: "tainted",
    side: "cluster",
    summary: `${subject} ${verb} ${taint ? `the taint ${taint}, which` : "a taint that"} it does not tolerate.`,
    by: nodesNamed(names),
    detail: { taint },
  };
}

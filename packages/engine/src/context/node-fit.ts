import type { Amounts } from "../model/neighbours.ts";
import type { Placement } from "../model/pod.ts";
import { isAccelerator } from "../model/quantity.ts";
import { CORDON_TAINT, type NodeSnapshot, type Taint } from "./node.ts";

export type Constraints = Pick<Placement, "nodeSelector" | "nodeTerms" | "tolerations" | "requests">;
type Requirement = NonNullable<NonNullable<Placement["nodeTerms"]>[number]["matchExpressions"]>[number];

export const HOSTNAME = "kubernetes.io/hostname";

function meets(value: string | undefined, { operator, values = [] }: Requirement): boolean {
  if (operator === "In") return value !== undefined && values.includes(value);
  if (operator === "NotIn") return value === undefined || !values.includes(value);
  if (operator === "Gt") return Number(value) > Number(values[0]);
  if (operator === "Lt") return Number(value) < Number(values[0]);
  return (value !== undefined) === (operator === "Exists");
}

/** With `isPartial`, the labels are only some of the node's, so the absence of one proves nothing. */
export function matches(
  { nodeSelector, nodeTerms }: Constraints,
  name: string,
  labels: Record<string, string>,
  isPartial = false,
): boolean {
  for (const key in nodeSelector) if (labels[key] !== nodeSelector[key]) return false;
  const holds = (requirement: Requirement) => {
    const value = labels[requirement.key ?? ""];
    return (value !== undefined || !isPartial) && meets(value, requirement);
  };
  const fits = nodeTerms?.some(
    ({ matchExpressions = [], matchFields = [] }) =>
      matchExpressions.length + matchFields.length > 0 &&
      matchExpressions.every(holds) &&
      matchFields.every((requirement) => meets(name, requirement)),
  );
  return fits ?? true;
}

const tolerates = ({ tolerations = [] }: Constraints, taint: Taint): boolean =>
  tolerations.some(
    ({ key, operator, value = "", effect }) =>
      (!effect || effect === taint.effect) &&
      (!key || key === taint.key) &&
      (operator === "Exists" || value === (taint.value ?? "")),
  );

export const untoleratedTaintOf = (pod: Constraints, { taints }: NodeSnapshot): Taint | undefined =>
  taints?.find((taint) => taint.key !== CORDON_TAINT && !tolerates(pod, taint));

/** Undefined where the record does not tell: the oldest logs keep only a Node's accelerators. */
export function capacityOf(allocatable: Amounts | undefined, resource: string): number | undefined {
  const isKept = allocatable && (allocatable.cpu !== undefined || isAccelerator(resource));
  return allocatable?.[resource] ?? (isKept ? 0 : undefined);
}

/** The first resource of which the node has less than one pod asks for. */
export function lackOf({ requests = {} }: Constraints, allocatable: Amounts | undefined): string | undefined {
  return Object.keys(requests).find(
    (resource) => (capacityOf(allocatable, resource) ?? Infinity) < (requests[resource] ?? 0),
  );
}

export type Standing = "unmatched" | "small" | "cordoned" | "tainted" | "usable";

/** What keeps a pod off a node however empty it is. What cannot be mended on the node comes first. */
export function standingOf(pod: Constraints, name: string, node: NodeSnapshot): Standing {
  if (!matches(pod, name, node.labels)) return "unmatched";
  if (lackOf(pod, node.allocatable)) return "small";
  if (node.cordoned && !tolerates(pod, { key: CORDON_TAINT, effect: "NoSchedule" })) return "cordoned";
  return untoleratedTaintOf(pod, node) ? "tainted" : "usable";
}

const SIGNS: Record<string, string> = { In: "in", NotIn: "notin", Gt: ">", Lt: "<" };

function formatRequirement({ key, operator = "", values = [] }: Requirement): string {
  if (!SIGNS[operator]) return operator === "Exists" ? `${key}` : `!${key}`;
  return operator === "In" && values.length === 1
    ? `${key}=${values[0]}`
    : `${key} ${SIGNS[operator]} (${values.join(",")})`;
}

/** Its selector and required affinity, as `kubectl get nodes -l` takes them: one text for each alternative. */
export function selectorsOf({ nodeSelector = {}, nodeTerms = [{}] }: Constraints): string[] {
  const always = Object.entries(nodeSelector).map(([key, value]) => `${key}=${value}`);
  return nodeTerms
    .map(({ matchExpressions = [], matchFields = [] }) =>
      [...always, ...[...matchExpressions, ...matchFields].map(formatRequirement)].join(","),
    )
    .filter(Boolean);
}

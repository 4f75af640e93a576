import type { Placement } from "../model/pod.ts";
import { isExtended } from "../model/quantity.ts";
import { objectionsOf, type Rejection } from "./messages/scheduler.ts";
import type { Constraints } from "./node-fit.ts";

/** Something that was waited for. Equal demands share one survey of the cluster. */
export interface Demand {
  key: string;
  /** Absent if only the nodes' labels and taints are in question. */
  resource?: string;
  /** For a resource of nodes: which of them would do. */
  pod?: Constraints;
  /**
   * Which of the nodes that the input lacks are known to be open to the pod: all, those that it matches, or only the
   * one that it names.
   */
  unseen?: "all" | "matched" | "named";
  /** For a quota: only this namespace counts. */
  namespace?: string;
}

const keyed = (demand: Omit<Demand, "key">): Demand => ({ ...demand, key: JSON.stringify(demand) });

/** For devices, or the quota of a queue or a namespace. */
export const demandFor = (resource: string, namespace?: string): Demand => keyed({ resource, namespace });

/** The resources that the scheduler found short: devices first, and then those that most nodes lacked. */
export const shortagesIn = (rejection: Rejection | undefined): string[] =>
  objectionsOf(rejection, "resource")
    .sort(
      (a, b) =>
        Number(isExtended(b.subject ?? "")) - Number(isExtended(a.subject ?? "")) || (b.nodes ?? 0) - (a.nodes ?? 0),
    )
    .flatMap(({ subject }) => subject ?? []);

/** What to ask of the nodes about a refusal: one demand for each resource that was short, or else one for none. */
export function demandsOf(placement: Placement | undefined, rejection: Rejection | undefined): Demand[] {
  if (!placement || !objectionsOf(rejection, "cordon", "taint", "selector", "resource").length) return [];
  const { nodeSelector, nodeTerms, tolerations, requests } = placement;
  const pod = { nodeSelector, nodeTerms, tolerations, requests };
  const shortages = shortagesIn(rejection).filter((resource) => requests?.[resource]);
  if (!shortages.length) return [keyed({ pod })];
  const isRefused = (...filters: Parameters<typeof objectionsOf>[1][]) =>
    objectionsOf(rejection, ...filters).length > 0;
  const unseen =
    rejection?.checksRoomFirst || isRefused("cordon", "taint", "other")
      ? "named"
      : isRefused("selector")
        ? "matched"
        : "all";
  return shortages.map((resource) => keyed({ resource, pod, unseen }));
}

/** The resource of pods that an entry of a ResourceQuota limits. */
export const quotaResourceOf = (entry: string): string => entry.replace(/^(requests|limits)\./, "");

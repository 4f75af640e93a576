import { type Advice, adviceOf, isRecurring } from "../advice/index.ts";
import type { Sheets } from "../report/index.ts";
import type { Filter, Window } from "../sheet/index.ts";

export interface TimeoutsQuery extends Pick<Filter, "cluster" | "namespace" | "scope">, Window {
  limit: number;
  /** Words that must all occur in a series' kind, namespace and name. */
  named?: string;
}

export interface Timeouts extends Advice {
  /** Those with a recurring job, whichever of them the query names. */
  namespaces: string[];
}

/** The advice on each recurring job, with its latest runs. */
export function timeoutsOf(source: Sheets, { namespace, named = "", ...query }: TimeoutsQuery): Timeouts {
  const words = named.toLowerCase().match(/\S+/g) ?? [];
  const namespaces = new Set<string>();
  const advice = adviceOf(source, {
    ...query,
    withRuns: true,
    only(series) {
      if (!isRecurring(series)) return false;
      namespaces.add(series.namespace);
      const title = `${series.kind} ${series.namespace}/${series.name}`.toLowerCase();
      return (!namespace || series.namespace === namespace) && words.every((word) => title.includes(word));
    },
  });
  return { ...advice, namespaces: [...namespaces].sort() };
}

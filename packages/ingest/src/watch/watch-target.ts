import type { Identity } from "@jobclock/engine";
import { RecordFilter } from "./record-filter.ts";
import type { Kind } from "./watched-kinds.ts";

/** One kind, in one namespace or in all. */
export interface WatchTarget {
  kind: Kind;
  /** As `/Pod` or `batch/Job`. */
  groupKind: string;
  namespace: string | undefined;
  /** Shared by the kinds of a namespace. */
  filter: RecordFilter;
}

/** Names a target in the stored resume state. */
export const keyOf = ({ groupKind, namespace }: WatchTarget): string =>
  namespace ? `${groupKind} ${namespace}` : groupKind;

/** Names a target in a message. */
export const nameOf = ({ kind, namespace }: WatchTarget): string =>
  namespace ? `${kind.plural} in ${namespace}` : kind.plural;

/** `present` is what the log believes to exist. */
export function targetsOf(
  kinds: readonly Kind[],
  namespaces: string[] | undefined,
  present: Identity[],
): WatchTarget[] {
  function targetsIn(namespace: string | undefined, isClusterScoped: boolean): WatchTarget[] {
    const filter = new RecordFilter(present.filter((object) => !namespace || object.namespace === namespace));
    return kinds
      .filter((kind) => !namespaces || Boolean(kind.isClusterScoped) === isClusterScoped)
      .map((kind) => ({ kind, groupKind: `${kind.group}/${kind.kind}`, namespace, filter }));
  }
  const named = [...new Set(namespaces)].flatMap((namespace) => targetsIn(namespace, false));
  return [...named, ...targetsIn(undefined, true)];
}

import { ofKind } from "../context/adapter.ts";
import { namespace } from "../context/namespace.ts";
import type { Annotations } from "../model/annotations.ts";
import type { OwnerFacts, WorkloadFacts } from "../model/facts.ts";
import { SKEW_MS_MAX } from "../model/limits.ts";
import type { Version } from "../model/versions.ts";
import type { Owner } from "./tree.ts";

/** An object whose annotations speak for a workload. */
export interface AnnotationSource {
  /** Absent for the workload itself. */
  from?: { kind: string; name: string };
  /** What it says now, or said when the workload ended. */
  current: Annotations;
  /** All that it has said from the workload's creation on. Empty if what it said at the creation is not known. */
  sinceCreation: Annotations[];
}

type Annotated = Version<{ annotations?: Annotations }>;

interface Ancestor extends Pick<OwnerFacts, "kind" | "name"> {
  history: Annotated[];
}

/** Times are whole seconds, so for two writes that close together only the order of their versions can tell. */
function precedes({ firstSeenMs, firstVersion }: Annotated, { facts, createdAtMs }: Owner): boolean {
  if (firstSeenMs === undefined) return false;
  const created = facts.history[0];
  const isClose = Math.abs(firstSeenMs - createdAtMs) <= SKEW_MS_MAX;
  if (!isClose || !firstVersion || !created?.firstVersion || created.listed) return firstSeenMs < createdAtMs;
  return firstVersion < created.firstVersion;
}

function sourceOf({ kind, name, history }: Ancestor, root: Owner, untilMs: number): AnnotationSource[] {
  const known = history.filter(({ firstSeenMs = 0 }) => firstSeenMs <= untilMs);
  if (!known.some(({ snapshot }) => snapshot.annotations)) return [];
  const said = known.map(({ snapshot }) => snapshot.annotations ?? {});
  const atCreation = known.findLastIndex((version) => precedes(version, root));
  const sinceCreation = atCreation < 0 ? [] : said.slice(atCreation);
  return [{ from: { kind, name }, current: said.at(-1) ?? {}, sinceCreation }];
}

/** The ancestors that have `jobclock.dev/` annotations, nearest first. */
export function inheritedBy(root: Owner, { above, neighbours }: WorkloadFacts, atMs: number): AnnotationSource[] {
  const untilMs = Math.min(atMs, root.snapshot.outcome?.atMs ?? root.deletedAtMs ?? Infinity);
  // A name can be used again, and only the Namespace that held the workload speaks for it.
  const namespaces = ofKind(namespace, neighbours?.context ?? []);
  const home = namespaces.find(({ createdAtMs = 0 }) => createdAtMs <= root.createdAtMs);
  return [above, home].flatMap((ancestor) => (ancestor ? sourceOf(ancestor, root, untilMs) : []));
}

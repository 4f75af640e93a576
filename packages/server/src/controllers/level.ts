// Whether the log has caught up with what a fresh read showed. Only then does the ledger speak of the present.
import {
  eventWithKey,
  isPod,
  isSameJson,
  type KubeObject,
  type ObjectFacts,
  type Observation,
  observe,
  requestsIn,
  type WorkloadFacts,
} from "@jobclock/engine";
import { slim } from "@jobclock/ingest";
import type { LiveList } from "./live-objects.ts";

export interface FreshRead {
  /** The workload's root, and what admits it. */
  owners: KubeObject[];
  /** Those that it has inherited a limit from. */
  ancestors: KubeObject[];
  pods: LiveList;
  /** They were selected by the workload's own labels, and are not all those of its namespace. */
  arePodsSelected: boolean;
  events: KubeObject[];
}

function observed(raw: KubeObject): Observation | undefined {
  const object = slim(raw);
  return object && observe({ type: "LISTED", cluster: "", object });
}

/** An update that changes nothing that is stored never reaches the log, so equal content is as good as the version. */
export function isLogged(live: KubeObject, logged: ObjectFacts | undefined): boolean {
  const newest = logged?.history.at(-1);
  if (!logged || !newest) return false;
  if (logged.gone || (newest.lastVersion ?? 0) >= Number(live.metadata.resourceVersion)) return true;
  const seen = observed(live);
  return (
    seen?.type === "OBJECT" &&
    isSameJson(seen.version?.snapshot, newest.snapshot) &&
    isSameJson(seen.head.annotations, logged.head?.annotations) &&
    (seen.deletedAtMs === undefined) === (logged.deletedAtMs === undefined)
  );
}

/** A pod with the workload's labels, made in its lifetime, may belong to a part that the log has yet to hear of. */
function isOurs({ metadata }: KubeObject, known: Map<string, ObjectFacts>, sinceMs: number): boolean {
  const { uid = "", ownerReferences = [], creationTimestamp = "" } = metadata;
  if (known.has(uid) || ownerReferences.some((owner) => known.has(owner.uid))) return true;
  return ownerReferences.length > 0 && Date.parse(creationTimestamp) > sinceMs;
}

function isEventLogged(event: KubeObject, known: Map<string, ObjectFacts>): boolean {
  const seen = observed(event);
  if (seen?.type !== "EVENT" || !seen.fact) return true;
  const about = known.get(seen.about.uid);
  return !about || eventWithKey(about, seen.fact.key) !== undefined;
}

function areAnnotationsLogged({ metadata }: KubeObject, { above, neighbours }: WorkloadFacts): boolean {
  const logged = [above, ...(neighbours?.context ?? [])].find((object) => object?.uid === metadata.uid);
  const newest: { annotations?: object } | undefined = logged?.history.at(-1)?.snapshot;
  return isSameJson(requestsIn(metadata.annotations), newest?.annotations);
}

/** The first thing that the read shows and the log does not, in words. Undefined if there is none. */
export function firstDifference(read: FreshRead, facts: WorkloadFacts): string | undefined {
  const { objects } = facts;
  const known = new Map(objects.map((object) => [object.uid, object]));
  const sinceMs = read.arePodsSelected ? (objects[0]?.createdAtMs ?? 0) : Infinity;
  const pods = read.pods.items.filter((pod) => isOurs(pod, known, sinceMs));
  const changed =
    [...read.owners, ...pods].find((live) => !isLogged(live, known.get(live.metadata.uid ?? ""))) ??
    read.ancestors.find((live) => !areAnnotationsLogged(live, facts));
  if (changed) return `${changed.kind} ${changed.metadata.name} has changed`;

  const listed = new Set(pods.map(({ metadata }) => metadata.uid));
  const wasThere = ({ history, gone }: ObjectFacts) =>
    !gone && history.length > 0 && (history[0]?.firstVersion ?? 0) <= read.pods.version;
  const missing = objects.find((object) => isPod(object) && wasThere(object) && !listed.has(object.uid));
  if (missing) return `Pod ${missing.name} is gone`;

  const event = read.events.find((one) => !isEventLogged(one, known));
  return event && `Event ${event.metadata.name} has come`;
}

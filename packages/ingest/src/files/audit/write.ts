import { CONTEXT_KINDS, KINDS } from "@jobclock/engine";
import { type Fields, fieldsOf, isFields, itemsOf, textOf } from "../../fields.ts";
import { slim } from "../../redact/slim.ts";
import { checkExtent } from "../nesting.ts";
import type { AuditEntry } from "./entry.ts";

/** What one request did to one object. */
export interface Write {
  id: string;
  atMs: number;
  /** The object's place in the API. A request need not give its UID. */
  key: string;
  uid?: string;
  verb: string;
  /** `answered` and `sent` carry a whole object. `unlogged` changed it in a way that the log's level leaves out. */
  how: "answered" | "sent" | "metadata" | "patch" | "bind" | "delete" | "deleted" | "unlogged";
  /** JSON, which takes far less memory than objects while the writes wait to be put in order. */
  body?: string;
}

const KIND_BY_RESOURCE = new Map([
  ["/pods", "Pod"],
  ["/events", "Event"],
  ["events.k8s.io/events", "Event"],
  ...[...KINDS, ...CONTEXT_KINDS].map(({ group, plural, kind }) => [`${group}/${plural}`, kind] as const),
]);
const OF_THE_OBJECT = new Set(["", "status", "resize", "ephemeralcontainers"]);
const CHANGES = new Set(["create", "update", "patch", "delete", "deletecollection"]);

/** Slim, but for the finalizers, which tell a deletion that is requested from one that is done. */
function stateOf(raw: Fields): string | undefined {
  const object = slim(raw);
  const finalizers = itemsOf(fieldsOf(raw.metadata).finalizers).filter(textOf);
  return object && JSON.stringify({ ...object, metadata: { ...object.metadata, finalizers } });
}

function effectOf(
  { verb, subresource, request, response }: AuditEntry,
  type: Fields,
): Pick<Write, "how" | "body"> | undefined {
  const [sent, answer] = [fieldsOf(request), fieldsOf(response)];
  if (subresource === "binding") {
    const node = textOf(fieldsOf(sent.target).name);
    return node ? { how: "bind", body: JSON.stringify(node) } : { how: "unlogged" };
  }
  if (subresource === "eviction") return { how: "delete" };
  if (!OF_THE_OBJECT.has(subresource)) return undefined;
  if (answer.kind === "PartialObjectMetadata")
    return { how: "metadata", body: stateOf({ ...type, metadata: answer.metadata }) };
  if (fieldsOf(answer.metadata).name) {
    // Cloud Logging does not always tell a dry run, but what it would create has no version.
    if (verb === "create" && !fieldsOf(answer.metadata).resourceVersion) return undefined;
    return { how: "answered", body: stateOf({ ...answer, ...type }) };
  }
  if (verb === "delete") {
    if (answer.kind === "Status") return { how: "deleted" };
    return { how: "delete", body: sent.gracePeriodSeconds === 0 ? "0" : undefined };
  }
  if (verb === "patch" && (isFields(request) || Array.isArray(request))) {
    checkExtent(request);
    return { how: "patch", body: JSON.stringify(request) };
  }
  const body = stateOf({ ...sent, ...type });
  return body ? { how: "sent", body } : { how: "unlogged" };
}

/** What an audit entry tells about objects of the kinds that we keep. */
export function writesOf(entry: AuditEntry): Write[] {
  const { id, origin, verb, group, version, resource, namespace } = entry;
  const kind = KIND_BY_RESOURCE.get(`${group}/${resource}`);
  const [sent, answer] = [fieldsOf(entry.request), fieldsOf(entry.response)];
  const isDryRun = itemsOf(sent.dryRun ?? fieldsOf(sent.deleteOptions).dryRun).length > 0;
  if (!kind || !entry.tookEffect || isDryRun) return [];

  if (answer.kind === `${kind}List`) {
    const each = { ...entry, verb: verb === "deletecollection" ? "delete" : "get", request: undefined };
    return itemsOf(answer.items).flatMap((item) => writesOf({ ...each, response: { ...fieldsOf(item), kind } }));
  }
  if (!CHANGES.has(verb) && answer.kind !== kind) return [];
  const effect = effectOf(entry, { apiVersion: group ? `${group}/${version}` : version, kind });
  if (!effect) return [];
  const [ofAnswer, ofRequest] = [fieldsOf(answer.metadata), fieldsOf(sent.metadata)];
  const name = textOf(ofAnswer.name) ?? (entry.name || textOf(ofRequest.name));
  const preconditions = { ...fieldsOf(sent.preconditions), ...fieldsOf(fieldsOf(sent.deleteOptions).preconditions) };
  const uid = textOf(ofAnswer.uid ?? fieldsOf(answer.details).uid ?? ofRequest.uid ?? preconditions.uid) || undefined;
  const key = [origin, kind === "Event" ? "" : group, kind, textOf(ofAnswer.namespace) ?? namespace, name].join(" ");
  return [{ id, atMs: entry.atMs(), key, uid, verb, ...effect }];
}

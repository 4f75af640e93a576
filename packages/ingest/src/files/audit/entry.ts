import { type Fields, fieldsOf, isFields, textOf } from "../../fields.ts";
import { timeIn } from "../record-line.ts";

/** One request to the API server, whichever service logged it. */
export interface AuditEntry {
  id: string;
  /** Tells the clusters of one cloud export apart. */
  origin: string;
  /** Reading it fails for an entry without a time, which matters only if the entry does. */
  atMs(): number;
  verb: string;
  /** It was finished, accepted and no dry run. */
  tookEffect: boolean;
  group: string;
  version: string;
  resource: string;
  subresource: string;
  namespace: string;
  name: string;
  request: unknown;
  response: unknown;
}

const text = (value: unknown) => textOf(value) ?? "";

function fromApiServer(event: Fields, origin = ""): AuditEntry {
  const target = fieldsOf(event.objectRef);
  const code = Number(fieldsOf(event.responseStatus).code);
  return {
    id: text(event.auditID),
    origin,
    atMs: () => timeIn(event, event.stageTimestamp ? "stageTimestamp" : "requestReceivedTimestamp"),
    verb: text(event.verb),
    tookEffect: event.stage === "ResponseComplete" && code < 300 && !/[?&]dryRun=/.test(text(event.requestURI)),
    group: text(target.apiGroup),
    version: text(target.apiVersion),
    resource: text(target.resource),
    subresource: text(target.subresource),
    namespace: text(target.namespace),
    name: text(target.name),
    request: event.requestObject,
    response: event.responseObject,
  };
}

// core/v1/namespaces/ml/pods/train-x7k2p/status
const GKE_RESOURCE = /^([^/]*)\/([^/]*)\/(?:namespaces\/([^/]*)\/)?([^/]*)(?:\/([^/]*))?(?:\/([^/]*))?/;

function fromGke(entry: Fields, payload: Fields): AuditEntry {
  const [, group = "", version = "", namespace = "", resource = "", name = "", subresource = ""] =
    GKE_RESOURCE.exec(text(payload.resourceName)) ?? [];
  const { project_id, location, cluster_name } = fieldsOf(fieldsOf(entry.resource).labels);
  const isDryRun = Object.keys(fieldsOf(entry.labels)).some((label) => label.endsWith("/dryRun"));
  const isFinished = !isFields(entry.operation) || entry.operation.last === true;
  return {
    id: text(entry.insertId),
    origin: [project_id, location, cluster_name].map(text).join("/"),
    atMs: () => timeIn(entry, "timestamp"),
    verb: text(payload.methodName).replace(/.*\./, ""),
    // The code is gRPC's, where 0 is success and may be left out.
    tookEffect: !fieldsOf(payload.status).code && isFinished && !isDryRun,
    group: group === "core" ? "" : group,
    version,
    resource,
    subresource,
    namespace,
    name,
    request: payload.request,
    response: payload.response,
  };
}

/** The Azure CLI gives a column of objects as text. One that was too large holds only a remark. */
function column(value: unknown): unknown {
  try {
    return typeof value === "string" ? JSON.parse(value) : value;
  } catch {
    return undefined;
  }
}

/** A row of Log Analytics' AKSAudit or AKSAuditAdmin table. */
const fromAksTable = (row: Fields): AuditEntry =>
  fromApiServer(
    {
      auditID: row.AuditId,
      stage: row.Stage,
      stageTimestamp: row.StageReceivedTime ?? row.TimeGenerated,
      verb: row.Verb,
      requestURI: row.RequestUri,
      objectRef: column(row.ObjectRef),
      responseStatus: column(row.ResponseStatus),
      requestObject: column(row.RequestObject),
      responseObject: column(row.ResponseObject),
    },
    text(row._ResourceId),
  );

export function auditEntryOf(value: Fields): AuditEntry | undefined {
  if (value.auditID && value.stage) return fromApiServer(value);
  if (value.AuditId && value.Stage) return fromAksTable(value);
  const payload = fieldsOf(value.protoPayload);
  return text(payload.methodName).startsWith("io.k8s.") || payload.serviceName === "k8s.io"
    ? fromGke(value, payload)
    : undefined;
}

import { type Fields, fieldsOf, isFields, itemsOf, textOf } from "../../fields.ts";

/** Stands for a UID until all inputs are read, since any of them may have the real one. */
export const UID_PENDING = "pending";

const REDACTED = /^([x*.#_\s-]*|[<[{].*|.*(redacted|hidden|removed|masked).*)$/i;

/** What a redactor writes in place of UIDs is the same for every object, and would make them all one. */
const isUid = (uid: unknown): uid is string =>
  typeof uid === "string" && ((uid.length === 36 && uid.charCodeAt(14) === 52) || !REDACTED.test(uid));

const hasUid = (reference: unknown) => isUid(fieldsOf(reference).uid);

/** The Job controller puts the Job's UID in a label of the Job and of its pods. */
export function jobUidIn(labels: unknown): string | undefined {
  const { "batch.kubernetes.io/controller-uid": current, "controller-uid": legacy } = fieldsOf(labels);
  return [current, legacy].find(isUid);
}

/** Written by hand: it has nothing that an API server or a controller adds. */
export function isManifest({ kind, metadata, status }: Fields): boolean {
  const { uid, creationTimestamp, resourceVersion } = fieldsOf(metadata);
  // Nobody writes those by hand.
  if (kind === "Event" || kind === "Node") return false;
  return !uid && !creationTimestamp && !resourceVersion && !Object.keys(fieldsOf(status)).length;
}

const subjectKeyOf = (event: Fields) => (event.regarding ? "regarding" : "involvedObject");

export function lacksUid(raw: Fields): boolean {
  if (raw.kind === "Event") {
    const subject = fieldsOf(raw[subjectKeyOf(raw)]);
    return !isUid(subject.uid) && Boolean(textOf(subject.kind) && textOf(subject.name));
  }
  const { uid, ownerReferences } = fieldsOf(raw.metadata);
  return !isUid(uid) || !itemsOf(ownerReferences).every(hasUid);
}

/** Fills in every UID that the object lacks, so that slimming keeps the references. */
export function withPendingUids(raw: Fields): Fields {
  const filled = (reference: Fields, uid = UID_PENDING) => (hasUid(reference) ? reference : { ...reference, uid });
  if (raw.kind === "Event") return { ...raw, [subjectKeyOf(raw)]: filled(fieldsOf(raw[subjectKeyOf(raw)])) };
  const metadata = fieldsOf(raw.metadata);
  const jobUidFor = ({ kind }: Fields) => (kind === "Job" ? jobUidIn(metadata.labels) : undefined);
  const owners = itemsOf(metadata.ownerReferences).filter(isFields);
  const ownerReferences = owners.length ? owners.map((owner) => filled(owner, jobUidFor(owner))) : undefined;
  return { ...raw, metadata: { ...filled(metadata, jobUidFor(raw)), ownerReferences } };
}

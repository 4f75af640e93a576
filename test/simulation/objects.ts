export const NAMESPACE = "ml";

export const conditionAt = (store, type, status, more = {}) => ({
  type,
  status,
  lastTransitionTime: store.timestamp,
  ...more,
});

export function recordEvent(store, about, reason, message, type = "Normal") {
  const { apiVersion, kind, metadata } = about;
  const { name, namespace, uid } = metadata;
  const { timestamp, version } = store;
  const fieldPath = reason === "Started" || reason === "Killing" ? "spec.containers{main}" : undefined;
  return store.create({
    apiVersion: "v1",
    kind: "Event",
    metadata: { name: `${name}.${version}`, namespace },
    involvedObject: { apiVersion, kind, namespace, name, uid, fieldPath },
    ...{ reason, message, type, count: 1, firstTimestamp: timestamp, lastTimestamp: timestamp },
  });
}

import { until } from "./until.ts";

const now = () => new Date().toISOString().replace(/\.\d+/, "");
const podPath = ({ metadata }) => `/api/v1/namespaces/${metadata.namespace}/pods/${metadata.name}`;

export const jobPath = (namespace, name = "") => `/apis/batch/v1/namespaces/${namespace}/jobs${name && `/${name}`}`;

export const createNamespace = (api, name) => api.create("/api/v1/namespaces", { metadata: { name } });

/** A ready Node with no kubelet. The scheduler places pods on it, and the test writes their status. */
export function createNode(api, name, { gpus = 8, labels = {} } = {}) {
  const capacity = { cpu: "64", memory: "256Gi", pods: "500", "nvidia.com/gpu": String(gpus) };
  const conditions = [{ type: "Ready", status: "True", lastTransitionTime: now() }];
  return api.create("/api/v1/nodes", { metadata: { name, labels }, status: { capacity, conditions } });
}

/** `spec`, `pod` and `container` add to the Job's spec, its pods' spec and their container. */
export function createJob(
  api,
  namespace,
  name,
  { gpus = 0, annotations = {}, spec = {}, pod = {}, container = {} } = {},
) {
  const resources = gpus ? { limits: { "nvidia.com/gpu": String(gpus) } } : {};
  const containers = [{ name: "main", image: "example.test/train:1", resources, ...container }];
  const template = { spec: { restartPolicy: "Never", containers, ...pod } };
  return api.create(jobPath(namespace), { metadata: { name, annotations }, spec: { template, ...spec } });
}

export const isPlaced = (pod) => Boolean(pod.spec.nodeName);
export const isUnschedulable = (pod) => pod.status.conditions?.some(({ reason }) => reason === "Unschedulable");

/** Waits for a pod of the Job that passes the test and is not being deleted. */
export function podOf(api, namespace, job, test = (_pod) => true) {
  const query = { labelSelector: `batch.kubernetes.io/job-name=${job}` };
  return until(async () => {
    const { items } = await api.get(`/api/v1/namespaces/${namespace}/pods`, { query });
    return items.find((pod) => !pod.metadata.deletionTimestamp && test(pod));
  }, `a pod of ${namespace}/${job}`);
}

/** Writes what a kubelet would, with every container in this state. */
function writePodStatus(api, pod, phase, state) {
  const ready = Boolean(state.running);
  const status = {
    phase,
    startTime: pod.status.startTime ?? now(),
    conditions: ["ContainersReady", "Ready"].map((type) => ({
      type,
      status: ready ? "True" : "False",
      lastTransitionTime: now(),
    })),
    containerStatuses: pod.spec.containers.map(({ name, image }) => ({
      name,
      image,
      ready,
      started: ready,
      state: { waiting: null, running: null, ...state },
    })),
  };
  return api.patch(`${podPath(pod)}/status`, { status }, { type: "strategic" });
}

export const startPod = (api, pod) => writePodStatus(api, pod, "Running", { running: { startedAt: now() } });

export async function finishPod(api, pod, exitCode = 0, message = undefined) {
  const current = await api.get(podPath(pod));
  const startedAt = current.status.containerStatuses?.[0].state.running?.startedAt ?? now();
  const terminated = { exitCode, reason: exitCode ? "Error" : "Completed", message, startedAt, finishedAt: now() };
  return writePodStatus(api, current, exitCode ? "Failed" : "Succeeded", { terminated });
}

/** As a kubelet does: waits until the pod's deletion is requested, stops its containers and lets it go. */
export async function reapPod(api, pod) {
  await until(async () => (await api.get(podPath(pod))).metadata.deletionTimestamp, "the pod's deletion");
  await finishPod(api, pod, 143);
  await api.request("DELETE", podPath(pod), { gracePeriodSeconds: 0 }).catch((error) => {
    if (error.code !== 404) throw error;
  });
}

export const jobCondition = (api, namespace, name, type) =>
  until(async () => {
    const { status } = await api.get(jobPath(namespace, name));
    return status.conditions?.find((found) => found.type === type && found.status === "True");
  }, `${namespace}/${name} to be ${type}`);

/** A token of a service account that exists. */
export async function tokenOf(api, namespace, name) {
  const path = `/api/v1/namespaces/${namespace}/serviceaccounts/${name}/token`;
  return (await api.create(path, { spec: { expirationSeconds: 3600 } })).status.token;
}

/** Gives a service account these rules: across the cluster, or only in the namespace `within`. */
export async function grant(api, namespace, name, rules, within = undefined) {
  const rbac = `/apis/rbac.authorization.k8s.io/v1${within ? `/namespaces/${within}` : ""}`;
  const kind = within ? "Role" : "ClusterRole";
  const role = await api.create(`${rbac}/${kind.toLowerCase()}s`, { metadata: { generateName: `${name}-` }, rules });
  await api.create(`${rbac}/${kind.toLowerCase()}bindings`, {
    metadata: { name: role.metadata.name },
    roleRef: { apiGroup: "rbac.authorization.k8s.io", kind, name: role.metadata.name },
    subjects: [{ kind: "ServiceAccount", namespace, name }],
  });
}

/** Makes a service account with these rules, and gives its token. */
export async function createAccount(api, namespace, name, rules, within = undefined) {
  await api.create(`/api/v1/namespaces/${namespace}/serviceaccounts`, { metadata: { name } });
  await grant(api, namespace, name, rules, within);
  return tokenOf(api, namespace, name);
}

import { randomUUID } from "node:crypto";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { createNamespace, tokenOf } from "./objects.ts";
import { run, startJobclock } from "./processes.ts";
import { tool } from "./tools.ts";
import { until } from "./until.ts";

export const CHART = fileURLToPath(new URL("../../../deploy/helm/jobclock", import.meta.url));

/** Runs Helm with these values, away from the cluster and the settings of whoever runs the tests. */
export async function helm(args, { values = {}, kubeconfig = "/dev/null" } = {}) {
  const options = { input: JSON.stringify(values), env: { KUBECONFIG: kubeconfig, HELM_PLUGINS: "/nonexistent" } };
  const { status, stdout, stderr } = await run(await tool("helm"), values ? [...args, "--values=-"] : args, options);
  if (status !== 0) throw new Error(`helm ${args.join(" ")} failed:\n${stdout}${stderr}`);
  return stdout;
}

/** Starts `serve` and waits until it is ready. It is a started process with `url`, `metricsUrl`, `get` and `json`. */
export async function startService(args, options = {}) {
  const loopback = ["--listen=127.0.0.1:0", "--metrics-listen=127.0.0.1:0"];
  const service = startJobclock([...args, ...loopback], options);
  await service.says(/"listening"/);
  const { url, metricsUrl } = JSON.parse(/^.*"listening".*$/m.exec(service.stderr)[0]);
  await until(async () => service.child.exitCode !== null || (await fetch(`${metricsUrl}/readyz`)).ok, "readiness");
  if (service.child.exitCode !== null) throw new Error(`the service did not start:\n${service.stderr}`);
  const get = (path, token) => fetch(url + path, { headers: token ? { authorization: `Bearer ${token}` } : {} });
  return Object.assign(service, { url, metricsUrl, get, json: async (path, token) => (await get(path, token)).json() });
}

/**
 * Installs the chart in a namespace of its own. No kubelet runs its pod, so `start` runs the pod's arguments here,
 * as its service account, on loopback with no TLS, and on the same log each time. `token` is that account's.
 */
export async function installChart(plane, values = {}) {
  const namespace = `jobclock-${randomUUID().slice(0, 8)}`;
  await createNamespace(plane.api, namespace);
  await helm(["install", "jobclock", CHART, `--namespace=${namespace}`], { values, kubeconfig: plane.kubeconfig });

  const { spec } = await plane.api.get(`/apis/apps/v1/namespaces/${namespace}/statefulsets/jobclock`);
  const { serviceAccountName, containers } = spec.template.spec;
  const token = await tokenOf(plane.api, namespace, serviceAccountName);
  const kubeconfig = plane.kubeconfigFor({ user: { token }, namespace });
  const log = join(plane.folder, namespace);
  const args = containers[0].args
    .filter((arg) => !arg.startsWith("--tls-"))
    .map((arg) => arg.replace("=/data/log", `=${log}`));
  const start = () =>
    args[0] === "record"
      ? startJobclock(args, { kubeconfig })
      : startService([...args, "--require-token"], { kubeconfig });
  return { namespace, pod: spec.template.spec, log, kubeconfig, token, start };
}

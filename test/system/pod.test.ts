// The chart on a real control plane: what its pod gets, and what an upgrade does.
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { get } from "node:https";
import { join } from "node:path";
import { json } from "node:stream/consumers";
import { afterAll, beforeAll, expect, test } from "vitest";
import { createJob, createNamespace, startControlPlane, until } from "./support/index.ts";
import { sandboxFor } from "./support/sandbox.ts";
import { CHART, helm, installChart } from "./support/service.ts";

let plane;

beforeAll(async () => {
  plane = await startControlPlane();
});

afterAll(() => plane?.stop());

const pathIn = ({ namespace }, rest) => `/api/v1/namespaces/${namespace}/${rest}`;
const upgrade = ({ namespace }, values) =>
  helm(["upgrade", "jobclock", CHART, `--namespace=${namespace}`], { values, kubeconfig: plane.kubeconfig });

test("by default the packed product records and serves TLS, as user 65532 on a read-only root", async () => {
  const chart = await installChart(plane);
  const { secretName } = chart.pod.volumes.find(({ secret }) => secret).secret;
  const { data } = await plane.api.get(pathIn(chart, `secrets/${secretName}`));
  const files = {
    "/tls": Object.fromEntries(Object.entries(data).map(([name, text]) => [name, Buffer.from(text, "base64")])),
    "/var/run/secrets/kubernetes.io/serviceaccount": {
      "ca.crt": readFileSync(join(plane.folder, "apiserver.crt")),
      namespace: chart.namespace,
      token: chart.token,
    },
  };
  const env = { KUBERNETES_SERVICE_HOST: "127.0.0.1", KUBERNETES_SERVICE_PORT: `${plane.port}` };
  const inPod = await sandboxFor(chart.pod, files, env);
  const shell = inPod("sh", "-c", "id -u; touch /file /opt/jobclock/file");
  await shell.exited;
  expect([shell.stdout, shell.stderr.match(/Read-only/g)?.length]).toEqual(["65532\n", 2]);

  const loopback = ["--listen=127.0.0.1:0", "--metrics-listen=127.0.0.1:0", "--require-token"];
  const service = inPod("jobclock", ...chart.pod.containers[0].args, ...loopback);
  await service.says(/recording all namespaces/);
  const { url, metricsUrl } = JSON.parse(service.stderr.split("\n")[0]);
  const { "ca.crt": ca } = (await plane.api.get(pathIn(chart, "configmaps/jobclock-ca"))).data;
  async function ask(path, servername) {
    const request = get(url + path, { ca, servername, headers: { authorization: `Bearer ${chart.token}` } });
    return json((await once(request, "response"))[0]);
  }

  await createJob(plane.api, chart.namespace, "train");
  await until(async () => (await ask("/api/workloads", `jobclock.${chart.namespace}`)).rows.length === 1);
  await until(async () => (await ask("/api/status", "localhost")).clusters[0].health.state === "healthy");
  await expect(ask("/api/status", "another.test")).rejects.toThrow(/altnames/);
  expect((await fetch(`${metricsUrl}/readyz?strict`)).status).toBe(200);
  expect(service.stderr).not.toMatch(/"level":"(warn|error)"/);
});

test("an upgrade keeps the certificate until its names change, and grows the volume", async () => {
  const storageClass = { metadata: { name: "growing" }, provisioner: "test", allowVolumeExpansion: true };
  await plane.api.create("/apis/storage.k8s.io/v1/storageclasses", storageClass);
  const chart = await installChart(plane, { persistence: { storageClass: "growing" } });
  const claimPath = pathIn(chart, "persistentvolumeclaims/data-jobclock-0");
  await plane.api.patch(`${claimPath}/status`, { status: { phase: "Bound", capacity: { storage: "20Gi" } } });
  const certificate = async () =>
    (await plane.api.get(pathIn(chart, "secrets/jobclock-generated-tls"))).data["tls.crt"];
  const first = await certificate();

  const persistence = { storageClass: "growing", size: "50Gi" };
  await upgrade(chart, { persistence });
  expect((await plane.api.get(claimPath)).spec.resources.requests.storage).toBe("50Gi");
  expect(await certificate()).toBe(first);
  await upgrade(chart, { persistence, tls: { extraNames: ["jobclock.example.test"] } });
  expect(await certificate()).not.toBe(first);

  await helm(["uninstall", "jobclock", `--namespace=${chart.namespace}`], {
    values: null,
    kubeconfig: plane.kubeconfig,
  });
  expect((await plane.api.get(claimPath)).metadata.deletionTimestamp).toBeUndefined();
});

test("a claim that the StatefulSet made is left alone, and the notes say how to hand it over", async () => {
  const chart = { namespace: "older" };
  await createNamespace(plane.api, chart.namespace);
  const spec = { accessModes: ["ReadWriteOnce"], resources: { requests: { storage: "5Gi" } } };
  await plane.api.create(pathIn(chart, "persistentvolumeclaims"), { metadata: { name: "data-jobclock-0" }, spec });
  const notes = await helm(["install", "jobclock", CHART, "--namespace=older"], { kubeconfig: plane.kubeconfig });
  expect(notes).toMatch(/STILL 5Gi[\s\S]+annotate pvc data-jobclock-0 meta.helm.sh\/release-name=jobclock/);
});

test("a digest, a dry run by itself, plain HTTP and a NetworkPolicy each take effect", async () => {
  const digest = `sha256:${"a".repeat(64)}`;
  const metricsFrom = [{ namespaceSelector: { matchLabels: { team: "monitoring" } } }];
  const chart = await installChart(plane, {
    image: { digest },
    enforce: { dryRun: true },
    tls: { plainHttp: true },
    networkPolicy: { enabled: true, metricsFrom },
  });
  const [{ image, args }] = chart.pod.containers;
  expect(image).toBe(`jobclock@${digest}`);
  expect(args).toEqual(expect.arrayContaining(["--enforce-dry-run", "--plain-http"]));
  expect(args.join()).not.toContain("--tls");
  const policies = `/apis/networking.k8s.io/v1/namespaces/${chart.namespace}/networkpolicies`;
  expect((await plane.api.get(`${policies}/jobclock`)).spec).toMatchObject({
    policyTypes: ["Ingress"],
    ingress: [
      { ports: [{ port: "api" }], from: [{ podSelector: {} }] },
      { ports: [{ port: "metrics" }], from: metricsFrom },
    ],
  });
  await expect(upgrade(chart, { image: { digest: "latest" } })).rejects.toThrow("digest");
  await expect(upgrade(chart, { tls: { plainHttp: true, secretName: "tls" } })).rejects.toThrow("not both");
});

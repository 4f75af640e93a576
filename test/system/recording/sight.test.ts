// Credentials, clocks and health, on a real control plane.
import { once } from "node:events";
import { copyFileSync, readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { connect } from "node:net";
import { join } from "node:path";
import { rootCertificates } from "node:tls";
import { afterAll, beforeAll, describe, expect, test, vi } from "vitest";
import { ApiClient } from "../../../packages/kube/src/client.ts";
import * as support from "../support/index.ts";
import { startService } from "../support/service.ts";

const { createAccount, createJob, createNamespace, runJobclock, until } = support;
const EVERY_READ = [{ apiGroups: ["*"], resources: ["*"], verbs: ["get", "list", "watch"] }];

let plane, adminToken;

beforeAll(async () => {
  plane = await support.startControlPlane();
  adminToken = JSON.parse(readFileSync(plane.kubeconfig, "utf8")).users[0].user.token;
});

afterAll(() => plane?.stop());

const whoAmI = async (api) =>
  (await api.create("/apis/authentication.k8s.io/v1/selfsubjectreviews", {})).status.userInfo;

function kubeconfigWith(cluster, user) {
  const path = plane.kubeconfigFor({ user });
  const config = JSON.parse(readFileSync(path, "utf8"));
  Object.assign(config.clusters[0].cluster, cluster);
  writeFileSync(path, JSON.stringify(config));
  return path;
}

describe.concurrent("credentials are as for kubectl", () => {
  test("as, as-uid, as-groups and as-user-extra", async () => {
    const extra = { "example.test/team": ["vision"] };
    const impersonation = { "as-uid": "42", "as-groups": ["ml", "sre"], "as-user-extra": extra };
    const as = (more) => ApiClient.connect({ kubeconfig: kubeconfigWith({}, { token: adminToken, ...more }) });
    expect(await whoAmI(await as({ as: "ada", ...impersonation }))).toEqual({
      username: "ada",
      uid: "42",
      groups: ["ml", "sre", "system:authenticated"],
      extra,
    });
    await expect(as(impersonation)).rejects.toThrow('need "as" too');
  });

  test("a plugin is told of the cluster, and after a 401 is run again, once for all requests", async () => {
    const calls = join(plane.folder, "plugin-calls");
    const plugin = `
      const fs = require("node:fs");
      const token = fs.existsSync(process.env.CALLS) ? process.env.GOOD : "revoked";
      fs.appendFileSync(process.env.CALLS, process.env.KUBERNETES_EXEC_INFO + "\\n");
      console.log(JSON.stringify({ status: { token, expirationTimestamp: "2999-01-01T00:00:00Z" } }));`;
    const exec = {
      apiVersion: "client.authentication.k8s.io/v1",
      command: process.execPath,
      args: ["-e", plugin],
      env: Object.entries({ CALLS: calls, GOOD: adminToken }).map(([name, value]) => ({ name, value })),
      provideClusterInfo: true,
    };
    const extensions = [{ name: "client.authentication.k8s.io/exec", extension: { audience: "test" } }];
    const api = await ApiClient.connect({ kubeconfig: kubeconfigWith({ extensions }, { exec }) });
    const answers = await Promise.all([whoAmI(api), whoAmI(api), whoAmI(api)]);
    expect(answers.map(({ username }) => username)).toEqual(["admin", "admin", "admin"]);

    const infos = readFileSync(calls, "utf8").trim().split("\n").map(JSON.parse);
    expect(infos).toHaveLength(2);
    expect(infos[0].spec.cluster).toEqual({
      server: `https://127.0.0.1:${plane.port}`,
      "certificate-authority-data": readFileSync(join(plane.folder, "apiserver.crt"), "base64"),
      config: { audience: "test" },
    });
  });

  test("HTTPS_PROXY carries requests to a server that only the proxy can find", async ({ onTestFinished }) => {
    const asked = new Set();
    const proxy = createServer().listen(0, "127.0.0.1");
    onTestFinished(() => void proxy.close());
    proxy.on("connect", ({ url }, near) => {
      asked.add(url);
      const far = connect(plane.port, "127.0.0.1", () => near.write("HTTP/1.1 200 OK\r\n\r\n"));
      for (const socket of [near, far]) socket.on("error", () => undefined);
      near.pipe(far).pipe(near);
    });
    await once(proxy, "listening");
    const cluster = { server: "https://api.invalid:6443", "tls-server-name": "kubernetes" };
    const env = { HTTPS_PROXY: `http://127.0.0.1:${proxy.address().port}`, NO_PROXY: "other.invalid" };
    const kubeconfig = kubeconfigWith(cluster, { token: adminToken });
    expect(await runJobclock(["audit", "-n", "default", "--json"], { kubeconfig, env })).toMatchObject({
      status: 0,
      stderr: expect.not.stringContaining("no answer"),
    });
    expect([...asked]).toEqual(["api.invalid:6443"]);
  });
});

test("a certificate authority that is replaced on disk is trusted within a minute", async ({ onTestFinished }) => {
  const authority = join(plane.folder, "rotated.crt");
  writeFileSync(authority, rootCertificates[0]);
  const kubeconfig = kubeconfigWith({ "certificate-authority": authority }, { token: adminToken });
  const api = await ApiClient.connect({ kubeconfig });
  await expect(whoAmI(api)).rejects.toThrow(/certificate/);

  copyFileSync(join(plane.folder, "apiserver.crt"), authority);
  const now = performance.now.bind(performance);
  const later = vi.spyOn(performance, "now").mockImplementation(() => now() + 61_000);
  onTestFinished(() => later.mockRestore());
  expect(await whoAmI(api)).toMatchObject({ username: "admin" });
});

describe.concurrent("a service", () => {
  async function serveAs(name, rules, env = {}) {
    await createNamespace(plane.api, name);
    const kubeconfig = plane.kubeconfigFor({ user: { token: await createAccount(plane.api, name, name, rules) } });
    const log = `--log=${join(plane.folder, name)}`;
    return { log, service: await startService(["serve", log, "-n", name, "--no-events"], { kubeconfig, env }) };
  }
  const healthOf = async (service) => (await service.json("/api/status")).clusters[0].health;

  test("with its token revoked says that it is blind, and so does a reader of its log", async ({ onTestFinished }) => {
    const { service, log } = await serveAs("revoked", EVERY_READ);
    const reader = await startService(["serve", log, "--no-watch"]);
    onTestFinished(() => Promise.all([service.stop(), reader.stop()]));
    await until(async () => (await healthOf(reader)).state === "healthy");
    await plane.api.request("DELETE", "/api/v1/namespaces/revoked/serviceaccounts/revoked");
    for (const each of [service, reader]) {
      await until(async () => (await healthOf(each)).problems[0]?.why === "unauthorized");
      expect(await healthOf(each)).toMatchObject({ state: "blind", unseenKinds: ["*"] });
    }
  });

  test("whose clock is a year ahead keeps the API server's time", async ({ onTestFinished }) => {
    const skew = encodeURIComponent("const now = Date.now; Date.now = () => now() + 365 * 864e5;");
    const { service } = await serveAs("ahead", EVERY_READ, { NODE_OPTIONS: `--import=data:text/javascript,${skew}` });
    onTestFinished(() => service.stop());
    const beforeMs = Date.now();
    await createJob(plane.api, "ahead", "train");
    const row = await until(async () => (await service.json("/api/workloads")).rows[0]);
    const { nowMs, clusters } = await service.json("/api/status");
    for (const ms of [row.drawnToMs, nowMs, clusters[0].vouchedToMs]) {
      expect(ms).toBeGreaterThan(beforeMs - 2000);
      expect(ms).toBeLessThanOrEqual(Date.now());
    }
  });
});

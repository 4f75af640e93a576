import { generateKeyPairSync, randomUUID } from "node:crypto";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { ApiClient } from "../../../packages/kube/src/client.ts";
import { freePort, start } from "./processes.ts";
import { tool } from "./tools.ts";
import { until } from "./until.ts";

// No node lifecycle controller: the tests' Nodes have no kubelet, and stay as they were made.
const CONTROLLERS = "job,cronjob,statefulset,garbagecollector,ttl-after-finished,resourcequota,namespace";

/** A real etcd, API server, scheduler and controller manager on loopback. Call `stop` when done. */
export async function startControlPlane() {
  const folder = mkdtempSync(join(tmpdir(), "jobclock-cluster-"));
  const [port, etcdPort, peerPort] = [await freePort(), await freePort(), await freePort()];
  const [server, etcd, token] = [`https://127.0.0.1:${port}`, `http://127.0.0.1:${etcdPort}`, randomUUID()];
  const { privateKey } = generateKeyPairSync("ec", { namedCurve: "P-256" });
  writeFileSync(join(folder, "accounts.key"), privateKey.export({ type: "sec1", format: "pem" }));
  writeFileSync(join(folder, "tokens.csv"), `${token},admin,admin,system:masters\n`);

  /** Writes a kubeconfig, by default the administrator's, and gives its path. */
  function kubeconfigFor({ user = { token }, address = server, namespace = undefined } = {}) {
    const path = join(folder, `kubeconfig-${randomUUID()}`);
    const cluster = { server: address, "certificate-authority": join(folder, "apiserver.crt") };
    const config = {
      apiVersion: "v1",
      kind: "Config",
      "current-context": "test",
      clusters: [{ name: "test", cluster }],
      users: [{ name: "test", user }],
      contexts: [{ name: "test", context: { cluster: "test", user: "test", namespace } }],
    };
    writeFileSync(path, JSON.stringify(config));
    return path;
  }

  const kubeconfig = kubeconfigFor();
  const asClient = [`--kubeconfig=${kubeconfig}`, "--leader-elect=false", "--secure-port=0"];
  const flags = {
    etcd: [
      "--data-dir=etcd",
      "--unsafe-no-fsync",
      `--listen-client-urls=${etcd}`,
      `--advertise-client-urls=${etcd}`,
      `--listen-peer-urls=http://127.0.0.1:${peerPort}`,
    ],
    "kube-apiserver": [
      `--etcd-servers=${etcd}`,
      "--bind-address=127.0.0.1",
      "--advertise-address=127.0.0.1",
      "--cert-dir=.",
      "--token-auth-file=tokens.csv",
      "--authorization-mode=RBAC",
      "--service-account-key-file=accounts.key",
      "--service-account-signing-key-file=accounts.key",
      "--service-account-issuer=https://jobclock.test",
      "--service-cluster-ip-range=10.96.0.0/16",
      "--endpoint-reconciler-type=none",
      "--disable-admission-plugins=ServiceAccount,TaintNodesByCondition",
    ],
    "kube-controller-manager": [...asClient, `--controllers=${CONTROLLERS}`],
    "kube-scheduler": asClient,
  };
  const processes = [];

  async function launch(name, moreFlags = []) {
    const started = start(await tool(name), [...flags[name], ...moreFlags], { cwd: folder });
    processes.push(started);
    return started;
  }

  function apiServerOn(ownPort: number, moreFlags: string[] = []) {
    const ownKubeconfig = kubeconfigFor({ address: `https://127.0.0.1:${ownPort}` });
    let started: ReturnType<typeof start>;
    // The answer is plain text, so success shows as a failure to parse it.
    const isReady = async () =>
      (await ApiClient.connect({ kubeconfig: ownKubeconfig }))
        .get("/readyz", { timeoutMs: 5000 })
        .catch((error) => /other than JSON/.test(error.message));
    return {
      kubeconfig: ownKubeconfig,
      kill: () => started.stop("SIGKILL"),
      async start() {
        started = await launch("kube-apiserver", [`--secure-port=${ownPort}`, ...moreFlags]);
        await until(isReady).catch(() => {
          throw new Error(`the API server did not start:\n${started.stderr.slice(-3000)}`);
        });
      },
    };
  }

  const apiServer = apiServerOn(port);

  async function stop() {
    await Promise.all(processes.map((started) => started.stop("SIGKILL")));
    rmSync(folder, { recursive: true, force: true });
  }

  try {
    await launch("etcd");
    await apiServer.start();
    await launch("kube-controller-manager");
    await launch("kube-scheduler");
  } catch (error) {
    await stop();
    throw error;
  }

  return {
    /** The administrator's. */
    api: await ApiClient.connect({ kubeconfig }),
    kubeconfig,
    kubeconfigFor,
    /** Deleted by `stop`. Tests may keep their own files in it. */
    folder,
    port,
    etcd,
    killApiServer: apiServer.kill,
    startApiServer: apiServer.start,
    /** Another API server on the same etcd, to disturb while the controllers go on. Call its `start`. */
    spareApiServer: async (moreFlags: string[] = []) => apiServerOn(await freePort(), moreFlags),
    stop,
  };
}

import { execFile } from "node:child_process";
import { existsSync, mkdirSync, rmSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { delimiter, join } from "node:path";
import { promisify } from "node:util";
import { tryLock } from "../../../packages/log/src/lock.ts";
import { until } from "./until.ts";

const CACHE = join(process.env.XDG_CACHE_HOME || join(homedir(), ".cache"), "jobclock-tests");

const KUBERNETES = { conda: "kubernetes-server=1.34.3", pinned: true };

const TOOLS = {
  "kube-apiserver": KUBERNETES,
  "kube-controller-manager": KUBERNETES,
  "kube-scheduler": KUBERNETES,
  kubectl: { conda: "kubernetes-client=1.34.3", pinned: true },
  etcd: { conda: "etcd" },
  helm: { conda: "kubernetes-helm" },
  java: { conda: "openjdk=17" },
  mvn: { conda: "maven" },
  bwrap: { debian: "bubblewrap" },
  promtool: { debian: "prometheus" },
  chromium: { debian: "chromium", needsLibraries: true },
};

const run = (program, args, options = {}) => promisify(execFile)(program, args, { maxBuffer: 2 ** 26, ...options });

const onPath = (name) =>
  (process.env.PATH ?? "")
    .split(delimiter)
    .map((folder) => join(folder, name))
    .find((path) => existsSync(path));

/** Test files run side by side, and package managers do not. */
async function alone(name, work) {
  mkdirSync(CACHE, { recursive: true });
  const unlock = await until(() => tryLock(join(CACHE, `${name}.lock`)), `the lock of ${name}`, 900_000);
  try {
    return await work();
  } finally {
    unlock();
  }
}

/** A folder outside the checkout that `fill` fills once, for all test files and all later runs. */
export async function cachedFolder(name, fill) {
  const folder = join(CACHE, name);
  const stamp = `${folder}.done`;
  if (existsSync(stamp)) return folder;
  await alone(name, async () => {
    if (existsSync(stamp)) return;
    rmSync(folder, { recursive: true, force: true });
    await fill(folder);
    writeFileSync(stamp, "");
  });
  return folder;
}

async function fromConda(name, spec) {
  const folder = await cachedFolder(spec.replace("=", "-"), (prefix) => {
    const manager = ["micromamba", "mamba", "conda"].map(onPath).find(Boolean);
    if (!manager) throw new Error(`the system tests need micromamba, mamba or conda on PATH, to install ${spec}`);
    return alone("conda", () => run(manager, ["create", "-y", "-q", "-p", prefix, "-c", "conda-forge", spec]));
  });
  return join(folder, "bin", name);
}

async function fromDebian(name, { debian, needsLibraries }) {
  const apt = (args, options) =>
    alone("apt", async () => {
      if (process.getuid?.() === 0) await run("apt-get", ["update", "-qq"]);
      await run("apt-get", args, { ...options, env: { ...process.env, DEBIAN_FRONTEND: "noninteractive" } });
    });
  if (needsLibraries) {
    if (process.getuid?.() !== 0) throw new Error(`the system tests need ${name} on PATH: apt-get install ${debian}`);
    await apt(["install", "-y", "-qq", "--no-install-recommends", debian]);
    return onPath(name);
  }
  // Unpacked and not installed, which needs no root and starts no service.
  const folder = await cachedFolder(debian, async (into) => {
    mkdirSync(into);
    await apt(["download", "-qq", debian], { cwd: into });
    await run("sh", ["-c", "dpkg -x ./*.deb . && rm ./*.deb"], { cwd: into });
  });
  return join(folder, "usr/bin", name);
}

/** The path of a program, which is installed first if need be. */
export async function tool(name: keyof typeof TOOLS): Promise<string> {
  const source = TOOLS[name];
  const installed = source.pinned ? undefined : onPath(name);
  return installed ?? (source.conda ? fromConda(name, source.conda) : fromDebian(name, source));
}

import { chmodSync, chownSync, cpSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { expect, onTestFinished } from "vitest";
import { run, start } from "./processes.ts";
import { tool } from "./tools.ts";

const ROOT = fileURLToPath(new URL("../../..", import.meta.url));
const USER = 65532;
const IS_ROOT = process.getuid?.() === 0;

/** As the Dockerfile does, but from the build that there is: `prepare` would rebuild it under the other tests. */
async function installPacked(folder) {
  const { scripts: _, ...manifest } = JSON.parse(readFileSync(join(ROOT, "package.json"), "utf8"));
  cpSync(join(ROOT, "dist"), join(folder, "source/dist"), { recursive: true });
  writeFileSync(join(folder, "source/package.json"), JSON.stringify(manifest));
  const packed = await run("npm", ["pack", "--silent"], { cwd: join(folder, "source") });
  const flags = ["--global", `--prefix=${folder}/opt`, "--ignore-scripts", "--prefer-offline", "--no-audit"];
  const installed = await run("npm", ["install", ...flags, join(folder, "source", packed.stdout.trim())], {
    cwd: folder,
  });
  expect(installed.status, packed.stderr + installed.stderr).toBe(0);
}

/**
 * The packed product in a pod's conditions, under bubblewrap: user 65532, no capabilities, a read-only root, and only
 * the volumes that the pod has. `files` are by the path of a read-only mount, and then by name.
 */
export async function sandboxFor(pod, files: Record<string, Record<string, string | Buffer>>, env = {}) {
  const folder = mkdtempSync(join(tmpdir(), "jobclock-sandbox-"));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  chmodSync(folder, 0o755);
  await installPacked(folder);
  cpSync(await tool("bwrap"), join(folder, "bwrap"));
  cpSync(process.execPath, join(folder, "opt/bin/node"));

  const writable = pod.containers[0].volumeMounts.filter(({ readOnly }) => !readOnly).map(({ mountPath }) => mountPath);
  const mounts = [...writable, ...Object.keys(files)].flatMap((path) => {
    const source = join(folder, "volumes", path);
    mkdirSync(source, { recursive: true });
    for (const [name, content] of Object.entries(files[path] ?? {})) writeFileSync(join(source, name), content);
    if (IS_ROOT) chownSync(source, USER, USER);
    return [files[path] ? "--ro-bind" : "--bind", source, path];
  });
  const libraries = ["/usr", "/lib", "/lib64", join(dirname(process.execPath), "../lib")];
  const flags = [
    ...["--unshare-user", "--uid", `${USER}`, "--gid", `${USER}`, "--cap-drop", "ALL", "--die-with-parent"],
    ...libraries.flatMap((path) => ["--ro-bind-try", path, path]),
    ...["--ro-bind", join(folder, "opt"), "/opt/jobclock", "--dev", "/dev", ...mounts, "--remount-ro", "/"],
    ...["--clearenv", "--chdir", "/"],
    ...Object.entries({ PATH: "/opt/jobclock/bin:/usr/bin", ...env }).flatMap((pair) => ["--setenv", ...pair]),
  ];
  return (...command) => {
    const started = start(join(folder, "bwrap"), [...flags, ...command], IS_ROOT ? { uid: USER, gid: USER } : {});
    onTestFinished(() => started.stop("SIGKILL"));
    return started;
  };
}

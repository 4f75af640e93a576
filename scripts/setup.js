// Installs and builds, each only when its inputs have changed. Needs nothing but Node and npm.
import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

const PNPM = "pnpm@12.31.0";
const root = fileURLToPath(new URL("..", import.meta.url));

const filesUnder = (folder) =>
  readdirSync(join(root, folder), { withFileTypes: true })
    .filter(({ name }) => name !== "node_modules")
    .flatMap((entry) => (entry.isDirectory() ? filesUnder(join(folder, entry.name)) : [join(folder, entry.name)]));

async function whenChanged(inputs, stamp, step) {
  const hash = createHash("sha256");
  for (const file of inputs) hash.update(file).update(readFileSync(join(root, file)));
  const [digest, stampFile] = [hash.digest("hex"), join(root, stamp)];
  if (existsSync(stampFile) && readFileSync(stampFile, "utf8") === digest) return;
  await step();
  writeFileSync(stampFile, digest);
}

await whenChanged(["pnpm-lock.yaml"], "node_modules/.installed", () => {
  // Standard output belongs to the command that runs next, which may be piped.
  const { status } = spawnSync(`npx --yes ${PNPM} install --frozen-lockfile --ignore-scripts`, {
    cwd: root,
    shell: true,
    stdio: ["ignore", 2, 2],
    env: { ...process.env, CI: "true" },
  });
  if (status !== 0) process.exit(status ?? 1);
});

const sources = [...filesUnder("packages"), ...filesUnder("scripts")].filter((file) => !file.endsWith(".test.ts"));
await whenChanged(["package.json", "pnpm-lock.yaml", ...sources], "dist/.built", async () => {
  const { build } = await import("./build.js");
  await build(root);
});

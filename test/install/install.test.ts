// Installs the package as users do, outside the checkout.
import { cpSync, existsSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { run, start } from "../system/support/processes.ts";
import { until } from "../system/support/until.ts";

const ROOT = fileURLToPath(new URL("../..", import.meta.url));
const INCIDENT = join(ROOT, "fixtures/incidents/gpus-held-by-tenant/watch.jsonl");
const folder = mkdtempSync(join(tmpdir(), "jobclock-install-"));
const source = join(folder, "source");

// npm tells its scripts about the checkout, and nothing may need a compiler.
const fromNpm = Object.keys(process.env).filter((name) => /^npm_(package|lifecycle|config_local_prefix)/.test(name));
const env = { ...Object.fromEntries(fromNpm.map((name) => [name, undefined])), CC: "false", CXX: "false" };

async function succeed(cwd, program, ...args) {
  const { status, stdout, stderr } = await run(program, args, { cwd, env });
  expect(status, `${program} ${args.join(" ")}\n${stdout}${stderr}`).toBe(0);
  return stdout;
}

beforeAll(async () => {
  const files = await succeed(ROOT, "git", "ls-files", "-z", "--cached", "--others", "--exclude-standard");
  for (const file of files.split("\0").filter((name) => name && existsSync(join(ROOT, name)))) {
    cpSync(join(ROOT, file), join(source, file));
  }
  const author = ["-c", "user.name=test", "-c", "user.email=test@example.test", "-c", "commit.gpgsign=false"];
  for (const args of [
    ["init", "-q"],
    ["add", "-A"],
    [...author, "commit", "-qm", "test"],
  ])
    await succeed(source, "git", ...args);
});

afterAll(() => rmSync(folder, { recursive: true, force: true }));

describe.each(
  Object.entries({
    async "the tarball"() {
      await succeed(source, "npm", "pack", "--pack-destination", folder);
      return join(
        folder,
        readdirSync(folder).find((name) => name.endsWith(".tgz")),
      );
    },
    "a git URL": async () => `git+${pathToFileURL(source)}`,
  }),
)("installed from %s", (name, specifier) => {
  const project = join(folder, name.replaceAll(" ", "-"));
  const jobclock = join(project, "node_modules/.bin/jobclock");

  beforeAll(async () => {
    mkdirSync(project);
    writeFileSync(join(project, "package.json"), '{"type": "module"}');
    await succeed(project, "npm", "install", "--no-audit", "--no-fund", await specifier());
  });

  test("audit, --html and the kubectl plugin work", async () => {
    expect(await succeed(project, jobclock, "audit", INCIDENT)).toContain("Killed by activeDeadlineSeconds after 7m");
    await succeed(
      project,
      join(project, "node_modules/.bin/kubectl-jobclock"),
      "audit",
      INCIDENT,
      "--html",
      "page.html",
    );
    expect(readFileSync(join(project, "page.html"), "utf8")).toContain('data-block="facts"');
  });

  test("serve answers from an imported log", async () => {
    await succeed(project, jobclock, "import", INCIDENT, "--log", "log");
    const service = start(jobclock, ["serve", "--no-watch", "--log", "log", "--listen", "127.0.0.1:0"], {
      cwd: project,
    });
    await service.says(/"listening"/);
    const { url } = JSON.parse(service.stderr.split("\n")[0]);
    await until(async () => (await fetch(`${url}/readyz`)).ok);
    expect((await (await fetch(`${url}/api/workloads`)).json()).rows).toMatchObject([
      { name: "nccl-loopback" },
      { name: "tenant" },
    ]);
    expect(await (await fetch(url)).text()).toContain('data-source="service"');
    expect(await service.stop()).toBe(0);
  });

  test.each([
    [0, /^nccl-loopback: blocked for 420 s\. Killed/m],
    [1, /^halfway through, nccl-loopback was blocked/m],
  ])("the manual's example %i of the library compiles strictly, and runs", async (index, output) => {
    const examples = [...readFileSync(join(ROOT, "docs/library.md"), "utf8").matchAll(/```ts\n([\s\S]+?)```/g)];
    const misuse =
      "// @ts-expect-error The declarations are more than `any`.\nexport const wrong = () => ledgerOf(1);\n";
    writeFileSync(join(project, "example.ts"), examples[index][1] + misuse);
    const flags = ["--strict", "--module", "nodenext", "--target", "esnext", "--types", "node"];
    const types = ["--typeRoots", join(ROOT, "node_modules/@types")];
    await succeed(project, join(ROOT, "node_modules/.bin/tsc"), ...flags, ...types, "example.ts");
    expect(await succeed(project, process.execPath, "example.js", INCIDENT)).toMatch(output);
  });
});

import { readdirSync, readFileSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import { fileURLToPath } from "node:url";
import ts from "typescript";
import { expect, test } from "vitest";

const PACKAGES = fileURLToPath(new URL("../../packages", import.meta.url));

/** The table in docs/architecture.md. */
const MAY_IMPORT = {
  engine: [],
  kube: ["engine"],
  ingest: ["engine", "kube"],
  log: ["engine"],
  projections: ["engine"],
  store: ["engine", "log", "projections"],
  server: ["engine", "kube", "ingest", "log", "projections", "store"],
  web: ["engine", "projections"],
  cli: ["engine", "kube", "ingest", "log", "projections", "store", "server", "web"],
};

const sourcesOf = (name) =>
  readdirSync(join(PACKAGES, name, "src"), { recursive: true })
    .filter((file) => /\.tsx?$/.test(file) && !/\.test\.ts$|(^|\/)testing\//.test(file))
    .map((file) => join(PACKAGES, name, "src", file));

/** Each import as `[file, what]`, where one of our own files is named by its package. */
const importsOf = (name) =>
  sourcesOf(name).flatMap((file) =>
    ts.preProcessFile(readFileSync(file, "utf8")).importedFiles.map(({ fileName }) => {
      const own = fileName.startsWith(".") && relative(PACKAGES, join(dirname(file), fileName)).split("/")[0];
      return [relative(PACKAGES, file), own ? `./${own}` : fileName];
    }),
  );

test.each(readdirSync(PACKAGES))("%s imports only the packages beneath it, and only through their exports", (name) => {
  const allowed = [`./${name}`, ...MAY_IMPORT[name].map((other) => `@jobclock/${other}`)];
  const ours = importsOf(name).filter(([, what]) => /^(\.|@jobclock)\//.test(what));
  expect(ours.length).toBeGreaterThan(10);
  expect(ours.filter(([, what]) => !allowed.includes(what.split("/", 2).join("/")))).toEqual([]);
});

test("the engine has no I/O, clock or randomness", () => {
  expect(importsOf("engine").filter(([, what]) => !/^(\.\/engine|immer|fp-ts)/.test(what))).toEqual([]);
  const impure =
    /Date\.now|new Date\(\)|Math\.random|\b(performance|process|crypto|console)\.\w|\b(fetch|setTimeout)\(/;
  expect(sourcesOf("engine").filter((file) => impure.test(readFileSync(file, "utf8")))).toEqual([]);
});

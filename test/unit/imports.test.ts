import { readdirSync, readFileSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import { fileURLToPath } from "node:url";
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

const importsIn = (file) =>
  Array.from(
    readFileSync(file, "utf8").matchAll(/(?:\bfrom |^import |\bimport\(\s*)"([^"]+)"[;,)\n]/gm),
    ([, what]) => what,
  );

/** Each import as `[file, what]`, where one of our own files is named by its package. */
const importsOf = (name) =>
  sourcesOf(name).flatMap((file) =>
    importsIn(file).map((fileName) => {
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

/** Who imports whom among the files and folders that lie side by side. An import of a type counts too. */
function siblingImports(name) {
  const graph = new Map();
  for (const file of sourcesOf(name)) {
    for (const fileName of importsIn(file)) {
      if (!fileName.startsWith(".")) continue;
      const paths = [file, join(dirname(file), fileName)].map((path) => relative(PACKAGES, path).split("/"));
      const depth = paths[0].findIndex((part, at) => part !== paths[1][at]) + 1;
      const [from, to] = paths.map((parts) => parts.slice(0, depth).join("/"));
      graph.set(from, new Set(graph.get(from)).add(to));
    }
  }
  return graph;
}

function cyclesIn(graph) {
  const cycles = [];
  const done = new Set();
  const visit = (node, trail) => {
    if (trail.includes(node)) return cycles.push([...trail.slice(trail.indexOf(node)), node].join(" > "));
    if (done.has(node)) return;
    for (const next of graph.get(node) ?? []) visit(next, [...trail, node]);
    done.add(node);
  };
  for (const node of graph.keys()) visit(node, []);
  return cycles;
}

test("a cycle is found", () => {
  expect(cyclesIn(new Map(Object.entries({ a: ["b"], b: ["c", "d"], c: ["a"] })))).toEqual(["a > b > c > a"]);
});

test.each(readdirSync(PACKAGES))("%s has no import cycle among its files or its folders", (name) => {
  expect(cyclesIn(siblingImports(name))).toEqual([]);
});

test("only one folder knows the Kafka client", () => {
  const importers = readdirSync(PACKAGES)
    .flatMap(importsOf)
    .filter(([, what]) => what === "kafkajs");
  expect(new Set(importers.map(([file]) => dirname(file)))).toEqual(new Set(["log/src/kafka/kafkajs"]));
});

test("the engine has no I/O, clock or randomness", () => {
  expect(importsOf("engine").filter(([, what]) => !/^(\.\/engine|immer|fp-ts)/.test(what))).toEqual([]);
  const impure =
    /Date\.now|new Date\(\)|Math\.random|\b(performance|process|crypto|console)\.\w|\b(fetch|setTimeout)\(/;
  expect(sourcesOf("engine").filter((file) => impure.test(readFileSync(file, "utf8")))).toEqual([]);
});

import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

const FIXTURES = fileURLToPath(new URL("../../fixtures", import.meta.url));
const foldersIn = (path) => readdirSync(path).map((name) => ({ name, folder: join(path, name) }));

/** Each has a `story`, and `checks` on what `audit --json` says of its files. */
export const CASES = foldersIn(join(FIXTURES, "cases"))
  .flatMap(({ folder }) => foldersIn(folder))
  .map((one) => ({ ...one, ...JSON.parse(readFileSync(join(one.folder, "case.json"), "utf8")) }));

/** Every input file of every incident and case. */
export const INPUTS = [
  ...foldersIn(join(FIXTURES, "incidents")).map(({ name, folder }) => ({ name, path: join(folder, "watch.jsonl") })),
  ...CASES.flatMap(({ name, folder, checks }) =>
    [...new Set(checks.flatMap(({ input }) => input))].map((file) => ({
      name: `${name}/${file}`,
      path: join(folder, file),
    })),
  ),
];

// What every benchmark needs.
import { mkdtempSync, readdirSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";

export const CLI = fileURLToPath(new URL("../../dist/jobclock.js", import.meta.url));

/** `--NAME NUMBER` for each of these defaults. */
export function numbersFromArguments(defaults) {
  const options = Object.fromEntries(Object.keys(defaults).map((name) => [name, { type: "string" }]));
  const { values } = parseArgs({ options });
  return Object.fromEntries(Object.entries(defaults).map(([name, usual]) => [name, Number(values[name] ?? usual)]));
}

export function temporaryFolder() {
  const folder = mkdtempSync(join(tmpdir(), "jobclock-bench-"));
  process.on("exit", () => rmSync(folder, { recursive: true, force: true, maxRetries: 3 }));
  return folder;
}

export const percentile = (values, share) => values.toSorted((a, b) => a - b)[Math.ceil(values.length * share) - 1];

export function report(what, figure, target) {
  console.log(`${what.padEnd(58)} ${figure}${target ? `  (target: ${target})` : ""}`);
}

/** Without its subfolders. */
export const bytesIn = (directory) =>
  readdirSync(directory, { withFileTypes: true })
    .filter((entry) => entry.isFile())
    .reduce((sum, { name }) => sum + statSync(join(directory, name)).size, 0);

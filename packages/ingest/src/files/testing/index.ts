import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { buffer } from "node:stream/consumers";
import { Fold, ledgerOf } from "@jobclock/engine";
import tar from "tar-stream";
import { onTestFinished } from "vitest";
import { readInputs } from "../index.ts";

const INCIDENT = new URL("../../../../../fixtures/incidents/blocked-then-runs/", import.meta.url);

export const fixture = (name) => readFileSync(new URL(name, INCIDENT), "utf8");
export const parseLines = (text) => text.trimEnd().split("\n").map(JSON.parse);
export const toLines = (values) => values.map((value) => `${JSON.stringify(value)}\n`).join("");

export const WATCH = fixture("watch.jsonl");

/** Reads a file with this content, or a folder with these files. */
export async function read(content, options = {}) {
  const folder = mkdtempSync(join(tmpdir(), "jobclock-read-"));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  const isFile = typeof content === "string" || Buffer.isBuffer(content);
  for (const [name, bytes] of Object.entries(isFile ? { input: content } : content)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), bytes);
  }
  const [records, warnings] = [[], []];
  const warn = (text) => warnings.push(text.replace(`${folder}/`, ""));
  for await (const batch of readInputs([isFile ? join(folder, "input") : folder], { warn, ...options })) {
    records.push(...batch);
  }
  return { records, warnings };
}

/** The ledgers of what `read` gives. */
export async function ledgersOf(content, options) {
  const fold = new Fold();
  for (const record of (await read(content, options)).records) fold.apply(record);
  return fold.workloads().map((id) => ledgerOf(fold.factsOf(id), fold.newestMs));
}

export function tarOf(files) {
  const archive = tar.pack();
  for (const [name, content] of Object.entries(files)) archive.entry({ name }, content);
  archive.finalize();
  return buffer(archive);
}

/** Stored entries, with no checksums. */
export function zipOf(files) {
  const [body, index] = [[], []];
  const numbers = (size, ...fields) => {
    const bytes = Buffer.alloc(size);
    for (const [offset, value] of fields) bytes.writeUInt32LE(value, offset);
    return bytes;
  };
  for (const [path, text] of Object.entries(files)) {
    const [name, content, offset] = [Buffer.from(path), Buffer.from(text), Buffer.concat(body).length];
    const sizes = (at) => [at, at + 4].map((where) => [where, content.length]).concat([[at + 8, name.length]]);
    body.push(numbers(30, [0, 0x04034b50], ...sizes(18)), name, content);
    index.push(numbers(46, [0, 0x02014b50], ...sizes(20), [42, offset]), name);
  }
  const [start, entries] = [Buffer.concat(body), Buffer.concat(index)];
  const count = (index.length / 2) * 0x10001;
  return Buffer.concat([
    start,
    entries,
    numbers(22, [0, 0x06054b50], [8, count], [12, entries.length], [16, start.length]),
  ]);
}

import { readdirSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { ledgerOf, observe } from "@jobclock/engine";
import { FileLog } from "@jobclock/log/files";
import { vi } from "vitest";
import { readInputs } from "../../../ingest/src/files/index.ts";
import { temporaryFolder } from "../../../log/src/testing/folder.ts";
import { FoldedLog } from "../folded/folded-log.ts";
import { PackingFold } from "../memory/packing-fold.ts";
import { ledgersInFolded } from "./contract.ts";

export const FIXTURES = fileURLToPath(new URL("../../../../fixtures", import.meta.url));
export const INCIDENTS = readdirSync(join(FIXTURES, "incidents"));
export const watchOf = (incident) => join(FIXTURES, "incidents", incident, "watch.jsonl");
export const newLog = (options?) => new FileLog(join(temporaryFolder(), "log"), options);
export { temporaryFolder };

export async function recordsFrom(...paths) {
  const all = [];
  for await (const records of readInputs(paths)) all.push(...records);
  return all;
}

export const incident = (name) => recordsFrom(watchOf(name));

/** What a command prints on standard output and standard error. */
export async function outputOf(command) {
  const output = { stdout: "", stderr: "" };
  const spies = ["stdout", "stderr"].map((name) =>
    vi.spyOn(process[name], "write").mockImplementation((text) => {
      output[name] += text;
      return true;
    }),
  );
  try {
    await command();
    return { ...output, status: process.exitCode ?? 0 };
  } finally {
    for (const spy of spies) spy.mockRestore();
    process.exitCode = undefined;
  }
}

/** One run of a writer, which appends each list by itself and ends with a checkpoint. */
export async function write(log, ...appends) {
  const writer = await log.openWriter();
  const folded = await FoldedLog.open(log, { role: "writer" });
  for (const records of appends) await folded.feeding(writer).append(records);
  await writer.close();
  await folded.close();
}

const byUid = (ledgers) => Object.fromEntries([...ledgers].map((l) => [l.uid, JSON.parse(JSON.stringify(l))]));

export async function ledgersIn(log, options?) {
  const folded = await FoldedLog.open(log, { role: "reader", ...options });
  try {
    return byUid(ledgersInFolded(folded, folded.fold.newestMs));
  } finally {
    await folded.close();
  }
}

/** From a plain fold, with no log, cache or history. */
export async function ledgersOf(records) {
  const workloads = new PackingFold();
  for (const record of records) workloads.merge(observe(record));
  const { newestMs } = workloads.fold;
  return byUid([...workloads].flatMap((facts) => ledgerOf(facts, newestMs) ?? []));
}

export const tick = (fromMs, atMs) => ({ type: "TICK", cluster: "default", fromMs, atMs });
export const gap = (fromMs, atMs) => ({ type: "GAP", cluster: "default", fromMs, atMs, reason: "the watch was lost" });
export const named = (ledgers, name) => Object.values(ledgers).find((ledger) => ledger.name === name);

import { statSync } from "node:fs";
import { type FileHandle, open } from "node:fs/promises";
import { promisify } from "node:util";
import { gzip } from "node:zlib";
import { type Ledger, UserError, type WorkloadFacts } from "@jobclock/engine";
import { type Summary, summaryOf } from "@jobclock/projections/summary";
import { documentFor } from "@jobclock/server/page";
import type { Block, Snapshot } from "@jobclock/web/embedded";
import { warn } from "../terminal.ts";

/** Opening a workload unpacks one block. At this size that takes a few milliseconds, and gzip has enough to work on. */
const BLOCK_CHARACTERS_MIN = 1 << 20;

async function packed(block: Block, json: string): Promise<string> {
  const bytes = await promisify(gzip)(json, { chunkSize: BLOCK_CHARACTERS_MIN });
  return `<script type="application/gzip" data-block="${block}">${bytes.toString("base64")}</script>\n`;
}

type Workloads = Iterable<{ facts: WorkloadFacts; ledger: Ledger }>;

function* batchesOf(workloads: Workloads) {
  let batch = { rows: [] as Summary[], facts: [] as string[], characters: 0 };
  for (const { facts, ledger } of workloads) {
    const json = JSON.stringify(facts);
    batch.rows.push(summaryOf(ledger));
    batch.facts.push(json);
    batch.characters += json.length;
    if (batch.characters < BLOCK_CHARACTERS_MIN) continue;
    yield batch;
    batch = { rows: [], facts: [], characters: 0 };
  }
  yield batch;
}

/** Another thread compresses each batch while this one draws the ledgers of the next. */
async function* partsOf(workloads: Workloads, snapshot: Snapshot) {
  let previous = Promise.resolve([documentFor("file").html]);
  for (const { rows, facts } of batchesOf(workloads)) {
    const next = Promise.all([packed("rows", JSON.stringify(rows)), packed("facts", `[${facts.join(",")}]`)]);
    yield* await previous;
    previous = next;
  }
  yield* await previous;
  yield packed("snapshot", JSON.stringify(snapshot));
}

/** `--html a.jsonl b.jsonl` is an easy slip, and must not cost the user a recording. */
function refuseToReplaceData(path: string): void {
  const existing = statSync(path, { throwIfNoEntry: false });
  if (!existing?.isFile() || !existing.size || /\.html?$/i.test(path)) return;
  throw new UserError(`--html will not replace ${path}, which is not an .html file: name the page to write`);
}

/** Writes the page as one file that works offline. Its memory holds two blocks of workloads at most. */
export async function writeHtml(path: string, workloads: Workloads, snapshot: Snapshot): Promise<void> {
  let file: FileHandle | undefined;
  try {
    refuseToReplaceData(path);
    for await (const part of partsOf(workloads, snapshot)) {
      // Opened late, so that a selection which fails leaves an earlier page as it was.
      file ??= await open(path, "w");
      await file.appendFile(part);
    }
  } catch (error) {
    const { syscall, message } = error as NodeJS.ErrnoException;
    throw syscall ? new UserError(`cannot write ${path}: ${message}`) : error;
  } finally {
    await file?.close();
  }
  warn(`wrote ${path}`);
}

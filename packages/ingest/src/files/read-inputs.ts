import { DEFAULT_CLUSTER, type LogRecord, type Observation, observe } from "@jobclock/engine";
import type { Write } from "./audit/write.ts";
import { addCounts, countKind } from "./census.ts";
import type { Problem } from "./damage.ts";
import { Diagnostics } from "./diagnostics.ts";
import { HeldBack } from "./held-back.ts";
import { sightingsOf } from "./identity/names.ts";
import { Parsers } from "./parsers.ts";
import { readSource } from "./read-source.ts";
import { mayHoldObjects } from "./relevance.ts";
import type { Source } from "./sources/source.ts";
import { sourcesIn } from "./sources/unpack.ts";
import { walk } from "./sources/walk.ts";
import type { DecodeOptions } from "./values/decoder.ts";

export interface ReadOptions {
  /** The cluster of records that name none. */
  cluster?: string;
  /** Count damaged parts and go on. Otherwise damage is a `UserError` with file and line. */
  skipBad?: boolean;
  /** Gets one line at a time: what was skipped, cut short or missing. File names in it may hold any character. */
  warn?: (message: string) => void;
  /** When kubectl ran, for a `describe` or a table of Events whose ages nothing else dates. */
  printedAtMs?: number;
  /** Where the whole input has only ages, count them from a placeholder date. Otherwise they are left out. */
  allowsPlaceholderDate?: boolean;
  /** Gets one line at the end: what was read, and what it takes to be a workload. */
  summarize?: (summary: string) => void;
  /** Bytes as they lie on disk. The total is unknown for a pipe. */
  progress?: (bytesRead: number, bytesTotal: number | undefined) => void;
}

const REPLAYED_PER_BATCH = 1000;

async function* read<Item extends LogRecord | Observation>(
  paths: string[],
  options: ReadOptions,
  parsers: Parsers<Item>,
  convert: (record: LogRecord) => Item,
): AsyncIterable<Item[]> {
  const { cluster = DEFAULT_CLUSTER, progress } = options;
  const diagnostics = new Diagnostics(options.skipBad, options.warn);
  const { report } = diagnostics;
  const files = walk(paths, report);
  const totalBytes = files.reduce((sum, { bytes = Number.NaN }) => sum + bytes, 0) || undefined;
  const writes: Write[] = [];
  const heldBack = new HeldBack();
  const reportUnread = (source: Source, problem: Problem) =>
    source.isNamed || mayHoldObjects(source.name)
      ? report(source.name, problem)
      : diagnostics.excuse(source.name, problem);
  let doneBytes = 0;
  let hasRecords = false;

  for (const file of files) {
    let readBytes = 0;
    const countRead = (bytes: number) => {
      readBytes = Math.min(readBytes + bytes, file.bytes ?? Number.POSITIVE_INFINITY);
      progress?.(doneBytes + readBytes, totalBytes);
    };
    for await (const source of sourcesIn(file, { report, reportUnread, countRead })) {
      for await (const decoded of readSource(source, { parsers, diagnostics, heldBack })) {
        heldBack.add(decoded);
        addCounts(diagnostics.kept, decoded.kept);
        addCounts(diagnostics.leftOut, decoded.leftOut);
        diagnostics.manifests += decoded.manifests;
        for (const write of decoded.writes) writes.push(write);
        hasRecords ||= decoded.items.length > 0;
        if (decoded.items.length) yield decoded.items;
      }
    }
    countRead(file.bytes ?? 0);
    doneBytes += readBytes;
  }

  if (writes.length) {
    const { replay } = await import("./audit/replay.ts");
    let items: Item[] = [];
    for (const record of replay(writes, cluster, diagnostics.shortfall)) {
      hasRecords = true;
      countKind(diagnostics.kept, record.object.kind);
      if (!heldBack.isEmpty) heldBack.add({ unidentified: [], sightings: sightingsOf(record) });
      if (items.push(convert(record)) < REPLAYED_PER_BATCH) continue;
      yield items;
      items = [];
    }
    if (items.length) yield items;
  }
  if (!heldBack.isEmpty) {
    const mayUsePlaceholder = Boolean(options.allowsPlaceholderDate) && !hasRecords;
    const dating = { cluster, printedAtMs: options.printedAtMs, mayUsePlaceholder, warn: diagnostics.note };
    const records = await heldBack.records(dating);
    for (const record of records) countKind(diagnostics.kept, record.object.kind);
    hasRecords ||= records.length > 0;
    if (records.length) yield records.map(convert);
  }
  diagnostics.conclude(hasRecords);
  options.summarize?.(diagnostics.summary);
}

async function* readAs<Item extends LogRecord | Observation>(
  as: DecodeOptions["as"],
  paths: string[],
  options: ReadOptions,
): AsyncIterable<Item[]> {
  const parsers = new Parsers<Item>({ cluster: options.cluster ?? DEFAULT_CLUSTER, as });
  try {
    yield* read(paths, options, parsers, (record) => (as === "records" ? record : observe(record)) as Item);
  } finally {
    parsers.close();
  }
}

/** Reads files, folders, archives and standard input (`-`), in any format that jobclock knows. */
export const readInputs = (paths: string[], options: ReadOptions = {}): AsyncIterable<LogRecord[]> =>
  readAs("records", paths, options);

/** The same as `observe` on each record of `readInputs`, for `Fold.merge`. It is quicker on large inputs. */
export const observeInputs = (paths: string[], options: ReadOptions = {}): AsyncIterable<Observation[]> =>
  readAs("observations", paths, options);

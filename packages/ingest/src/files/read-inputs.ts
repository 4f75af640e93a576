import { DEFAULT_CLUSTER, type LogRecord, type Observation, observe } from "@jobclock/engine";
import type { Write } from "./audit/write.ts";
import { Diagnostics } from "./diagnostics.ts";
import { Parsers } from "./parsers.ts";
import { readSource } from "./read-source.ts";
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
  let [doneBytes, hasRecords] = [0, false];

  for (const file of files) {
    let readBytes = 0;
    const countRead = (bytes: number) => {
      readBytes = Math.min(readBytes + bytes, file.bytes ?? Number.POSITIVE_INFINITY);
      progress?.(doneBytes + readBytes, totalBytes);
    };
    for await (const source of sourcesIn(file, { report, countRead })) {
      for await (const decoded of readSource(source, parsers, diagnostics)) {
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
      if (items.push(convert(record)) < REPLAYED_PER_BATCH) continue;
      yield items;
      items = [];
    }
    if (items.length) yield items;
  }
  diagnostics.conclude(hasRecords);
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

import { DEFAULT_CLUSTER, type LogRecord, type ObjectRecord, type Observation, observe } from "@jobclock/engine";
import type { SortedWrites } from "./audit/sorted-writes.ts";
import { addCounts, countKind } from "./census.ts";
import type { Problem } from "./damage.ts";
import { Diagnostics } from "./diagnostics.ts";
import { HeldBack } from "./held-back.ts";
import { sightingsOf } from "./identity/names.ts";
import { Parsers } from "./parsers.ts";
import { type Reader, readSource } from "./read-source.ts";
import { mayHoldObjects } from "./relevance.ts";
import type { Source } from "./sources/source.ts";
import { sourcesIn } from "./sources/unpack.ts";
import { walk } from "./sources/walk.ts";
import type { DecodedBatch, DecodeOptions } from "./values/decoder.ts";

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

/** One pass over the inputs. What only the whole input can settle comes last: audit logs, then pastes. */
class InputReader<Item extends LogRecord | Observation> {
  readonly #options: ReadOptions;
  readonly #cluster: string;
  readonly #as: DecodeOptions["as"];
  readonly #reader: Reader<Item>;
  #writes: SortedWrites | undefined;
  #hasRecords = false;

  constructor(as: DecodeOptions["as"], options: ReadOptions) {
    this.#as = as;
    this.#options = options;
    this.#cluster = options.cluster ?? DEFAULT_CLUSTER;
    this.#reader = {
      parsers: new Parsers<Item>({ cluster: this.#cluster, as }),
      diagnostics: new Diagnostics(options.skipBad, options.warn),
      heldBack: new HeldBack(),
    };
  }

  async *read(paths: string[]): AsyncIterable<Item[]> {
    const { parsers, diagnostics } = this.#reader;
    try {
      yield* this.#readFiles(paths);
      parsers.close();
      if (this.#writes) yield* this.#replay(this.#writes);
      yield* this.#releaseHeldBack();
      diagnostics.conclude(this.#hasRecords);
      this.#options.summarize?.(diagnostics.summary);
    } finally {
      parsers.close();
      this.#writes?.close();
    }
  }

  async *#readFiles(paths: string[]): AsyncIterable<Item[]> {
    const { diagnostics } = this.#reader;
    const { report } = diagnostics;
    const reportUnread = ({ name, isNamed }: Source, problem: Problem) =>
      isNamed || mayHoldObjects(name) ? report(name, problem) : diagnostics.excuse(name, problem);
    const files = walk(paths, report);
    const totalBytes = files.reduce((sum, { bytes = Number.NaN }) => sum + bytes, 0) || undefined;
    let doneBytes = 0;
    for (const file of files) {
      let readBytes = 0;
      const countRead = (bytes: number) => {
        readBytes = Math.min(readBytes + bytes, file.bytes ?? Number.POSITIVE_INFINITY);
        this.#options.progress?.(doneBytes + readBytes, totalBytes);
      };
      for await (const source of sourcesIn(file, { report, reportUnread, countRead })) {
        for await (const decoded of readSource(source, this.#reader)) {
          if (decoded.writes.length) this.#writes ??= new (await import("./audit/sorted-writes.ts")).SortedWrites();
          this.#note(decoded);
          if (decoded.items.length) yield decoded.items;
        }
      }
      countRead(file.bytes ?? 0);
      doneBytes += readBytes;
    }
  }

  #note(decoded: DecodedBatch<Item>): void {
    const { diagnostics, heldBack } = this.#reader;
    heldBack.add(decoded);
    addCounts(diagnostics.kept, decoded.kept);
    addCounts(diagnostics.leftOut, decoded.leftOut);
    diagnostics.manifests += decoded.manifests;
    for (const write of decoded.writes) this.#writes?.add(write);
    this.#hasRecords ||= decoded.items.length > 0;
  }

  async *#replay(writes: SortedWrites): AsyncIterable<Item[]> {
    const { diagnostics, heldBack } = this.#reader;
    const { replay } = await import("./audit/replay.ts");
    let items: Item[] = [];
    for (const record of replay(writes, this.#cluster, diagnostics.shortfall)) {
      if (!heldBack.isEmpty) heldBack.add({ unidentified: [], sightings: sightingsOf(record) });
      if (items.push(this.#itemOf(record)) < REPLAYED_PER_BATCH) continue;
      yield items;
      items = [];
    }
    if (items.length) yield items;
  }

  async *#releaseHeldBack(): AsyncIterable<Item[]> {
    const { diagnostics, heldBack } = this.#reader;
    if (heldBack.isEmpty) return;
    const { printedAtMs, allowsPlaceholderDate = false } = this.#options;
    const mayUsePlaceholder = allowsPlaceholderDate && !this.#hasRecords;
    const dating = { cluster: this.#cluster, printedAtMs, mayUsePlaceholder, warn: diagnostics.note };
    const records = await heldBack.records(dating);
    if (records.length) yield records.map((record) => this.#itemOf(record));
  }

  #itemOf(record: ObjectRecord): Item {
    this.#hasRecords = true;
    countKind(this.#reader.diagnostics.kept, record.object.kind);
    return (this.#as === "records" ? record : observe(record)) as Item;
  }
}

/** Reads files, folders, archives and standard input (`-`), in any format that jobclock knows. */
export const readInputs = (paths: string[], options: ReadOptions = {}): AsyncIterable<LogRecord[]> =>
  new InputReader<LogRecord>("records", options).read(paths);

/** The same as `observe` on each record of `readInputs`, for `Fold.merge`. It is quicker on large inputs. */
export const observeInputs = (paths: string[], options: ReadOptions = {}): AsyncIterable<Observation[]> =>
  new InputReader<Observation>("observations", options).read(paths);

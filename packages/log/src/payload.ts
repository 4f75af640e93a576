import { promisify } from "node:util";
import { brotliCompress, brotliDecompress, constants, deflateRawSync, inflateRawSync } from "node:zlib";
import { type LogRecord, type Period, restateRecord, UserError } from "@jobclock/engine";
import { DICTIONARY } from "./dictionary.ts";
import { BATCH_JSON_BYTES_MAX } from "./limits.ts";
import type { ResumeVersions } from "./log.ts";

export interface Payload {
  records: LogRecord[];
  /** By cluster. */
  resume?: Record<string, ResumeVersions> | undefined;
}

/** Large, so that a batch needs few trips between the thread pool and a main thread that is busy folding. */
const INFLATE_CHUNK_BYTES_MAX = 8 * 2 ** 20;

/** The payload's first byte. */
const BROTLI = 1;
const DEFLATE_WITH_DICTIONARY = 2;

/** A recorder's batches are mostly a few records, too few to compress against each other. Deflate looks 32 KiB back. */
const SMALL_JSON_BYTES_MAX = 24 * 1024;

export async function encodePayload(payload: Payload): Promise<Buffer> {
  const json = Buffer.from(JSON.stringify({ ...payload, restated: true }));
  if (json.length <= SMALL_JSON_BYTES_MAX)
    return Buffer.concat([Buffer.of(DEFLATE_WITH_DICTIONARY), deflateRawSync(json, { dictionary: DICTIONARY })]);
  const compressed = await promisify(brotliCompress)(json, {
    chunkSize: Math.max(constants.Z_DEFAULT_CHUNK, json.length >> 3),
    params: { [constants.BROTLI_PARAM_QUALITY]: 5, [constants.BROTLI_PARAM_SIZE_HINT]: json.length },
  });
  return Buffer.concat([Buffer.of(BROTLI), compressed]);
}

function inflate(codec: number | undefined, bytes: Buffer): Buffer | Promise<Buffer> {
  const maxOutputLength = BATCH_JSON_BYTES_MAX;
  if (codec === DEFLATE_WITH_DICTIONARY) return inflateRawSync(bytes, { dictionary: DICTIONARY, maxOutputLength });
  if (codec !== BROTLI) throw new UserError(`a batch has compression ${codec}, which a newer jobclock wrote: upgrade`);
  const chunkSize = Math.min(bytes.length * 64, INFLATE_CHUNK_BYTES_MAX);
  return promisify(brotliDecompress)(bytes, { chunkSize, maxOutputLength });
}

export const inflatePayload = async (bytes: Buffer): Promise<Buffer> => inflate(bytes[0], bytes.subarray(1));

/** Release 0.1.0 stored some messages whole. No reader gets more of them than would be stored today. */
export function parsePayload(inflated: Buffer): Payload {
  const { restated, ...payload }: Payload & { restated?: true } = JSON.parse(inflated.toString());
  if (!restated) payload.records.forEach(restateRecord);
  return payload;
}

export const decodePayload = (bytes: Buffer): Promise<Payload> => inflatePayload(bytes).then(parsePayload);

/** The time that these records tell of. One that has no receive time can be from any time until it was written. */
export function receivedDuring(records: LogRecord[], writtenAtMs: number): Period {
  if (records.length === 0) return { fromMs: writtenAtMs, toMs: writtenAtMs };
  const period = { fromMs: Number.POSITIVE_INFINITY, toMs: 0 };
  for (const record of records) {
    period.fromMs = Math.min(period.fromMs, "fromMs" in record ? record.fromMs : (record.atMs ?? 0));
    period.toMs = Math.max(period.toMs, record.atMs ?? writtenAtMs);
  }
  return period;
}

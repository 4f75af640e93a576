import { deflateRawSync, inflateRawSync } from "node:zlib";
import type { TickRecord, WorkloadFacts, WorkloadId } from "@jobclock/engine";

/** An entry of the ledgers topic. Each replica draws the ledger from these facts, under its own policy. */
export interface SharedWorkload {
  facts: WorkloadFacts;
  /** Present once it has left its engine's memory: what a late record can find it by. */
  keys?: string[];
  /** With `keys`: the offset of the last message about it. */
  era?: number;
}

/** The entry that ends each commit to a partition of the ledgers topic. */
export interface Progress {
  vouchedToMs: [cluster: string, ms: number][];
  /** For each cluster whose last tick told of blind spots. */
  blind?: Record<string, TickRecord["blind"]>;
  newestMs?: number;
  /** Whether its engines have ever reached the end of the log. Until then, the partition's ledgers are partial. */
  hasCaughtUp: boolean;
}

export const PROGRESS_KEY = "progress";

export const keyOf = ({ cluster, uid }: WorkloadId): string => JSON.stringify([cluster, uid]);

export function idOf(key: string): WorkloadId {
  const [cluster, uid] = JSON.parse(key);
  return { cluster, uid };
}

/** Most values are small, and zlib's default tables and 16 kB buffers would cost more than the work on them. */
export const deflate = (json: string): Buffer =>
  deflateRawSync(json, { level: 1, memLevel: 5, chunkSize: Math.max(json.length >> 2, 512) });

export const inflate = <Value>(bytes: Buffer): Value =>
  JSON.parse(inflateRawSync(bytes, { chunkSize: Math.max(bytes.length * 8, 512) }).toString());

/** The first byte says whether it is finished, so that a replica can leave an open one packed. */
export const packWorkload = (shared: SharedWorkload): Buffer =>
  Buffer.concat([Buffer.of(shared.keys ? 1 : 0), deflate(JSON.stringify(shared))]);
export const isFinished = (packed: Buffer): boolean => packed[0] === 1;
export const unpackWorkload = (packed: Buffer): SharedWorkload => inflate(packed.subarray(1));

/** Each partition counts its own offsets, and a mirror has them all in one table. */
export const eraOf = (partition: number, offset: number): number => partition * 2 ** 44 + offset;

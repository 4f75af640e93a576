// For what only this build reads back: its cache, and its own memory.
import { constants, zstdCompressSync, zstdDecompressSync } from "node:zlib";

/** The checksum shows any damage. */
const PARAMS = { [constants.ZSTD_c_checksumFlag]: 1 };

/** Node takes a smaller buffer from a pool. A new one for each call costs more than compressing does. */
const POOLED_BYTES_MAX = 4000;

/** The result can be a view of a larger buffer, so whoever keeps it for long makes a copy. */
export const compress = (text: string, dictionary?: Buffer): Buffer =>
  zstdCompressSync(text, { dictionary, params: PARAMS, chunkSize: Math.max(text.length >> 2, 512) });

export const decompress = (bytes: Uint8Array, dictionary?: Buffer): string =>
  zstdDecompressSync(bytes, { dictionary, chunkSize: Math.max(bytes.length * 8, POOLED_BYTES_MAX) }).toString();

import { deflateSync, inflateSync } from "node:zlib";
import type { Numbers, Words } from "@jobclock/projections/sheet";
import { COMPRESSION_RATIO_MIN } from "./limits.ts";

// A column is three doubles (its type, its length and a base), its values less that base, and any names as JSON.
// A cache belongs to one build on one machine, so neither the layout nor the byte order is a promise.
const HEADER_BYTES = 24;
const TYPES = [Uint8Array, Uint16Array, Uint32Array, Float64Array] as const;
const BOUNDS = [2 ** 8, 2 ** 16, 2 ** 32];
const DOUBLES = 3;

/** Every report scans these, so they are compressed only if that makes them very small. */
const SCANNED = new Set(["createdAtMs", "lifeMs", "whole", "offsetMs", "lengthMs", "measure", "reason", "node"]);

function narrowed(values: Numbers): Uint8Array[] {
  let least = Infinity;
  let most = -Infinity;
  let isWhole = true;
  for (let at = 0; at < values.length; at++) {
    const value = values[at] as number;
    if (value < least) least = value;
    if (value > most) most = value;
    if (Math.floor(value) !== value) isWhole = false;
  }
  const fitting = BOUNDS.findIndex((bound) => most - least < bound);
  const type = isWhole && fitting >= 0 ? fitting : DOUBLES;
  const fitsAsItIs = type === DOUBLES || (least >= 0 && most < (BOUNDS[type] as number));
  const base = fitsAsItIs ? 0 : least;
  const narrow = new (TYPES[type] as Float64ArrayConstructor)(
    base ? Array.from(values, (value) => value - base) : values,
  );
  return [Float64Array.of(type, values.length, base), narrow].map(({ buffer }) => new Uint8Array(buffer));
}

/** zlib's checksum shows any damage, also where it does not compress. */
export function packColumn(name: string, column: Numbers | Words): { packed: Buffer; length: number } {
  const parts =
    "codes" in column ? [...narrowed(column.codes), Buffer.from(JSON.stringify(column.names))] : narrowed(column);
  const bytes = Buffer.concat(parts);
  const small = deflateSync(bytes, { level: 1 });
  const isWorthIt = !SCANNED.has(name) || small.length * COMPRESSION_RATIO_MIN <= bytes.length;
  return { packed: isWorthIt ? small : deflateSync(bytes, { level: 0 }), length: bytes.length };
}

export const inflateColumn = (packed: Uint8Array, length: number): Buffer =>
  inflateSync(packed, { chunkSize: length + 64 });

function valuesIn(bytes: Buffer) {
  const [type = 0, length = 0, base = 0] = new Float64Array(bytes.buffer, bytes.byteOffset, 3);
  const Type = TYPES[type] as Float64ArrayConstructor;
  return { narrow: new Type(bytes.buffer, bytes.byteOffset + HEADER_BYTES, length), base };
}

export function numbersIn(bytes: Buffer): Numbers {
  const { narrow, base } = valuesIn(bytes);
  if (!base) return narrow;
  const values = new Float64Array(narrow);
  for (let at = 0; at < values.length; at++) (values[at] as number) += base;
  return values;
}

export function wordsIn(bytes: Buffer): Words {
  const { narrow } = valuesIn(bytes);
  return { codes: narrow, names: JSON.parse(bytes.toString("utf8", HEADER_BYTES + narrow.byteLength)) };
}

import { createHash } from "node:crypto";
import type { Period } from "@jobclock/engine";

// The layout is a promise to every log ever written: see docs/log-format.md.
export const FORMAT_VERSION = 1;
export const MAGIC = Buffer.from("JCLK");
export const HEADER_BYTES = 64;
const HEADER_CHECKSUM_OFFSET = 56;
const CHECKSUM_BYTES = 8;
/** No single flipped bit makes this zero, so damage is never mistaken for the zeros of an unfinished write. */
const END_MARK = 0x0a;

export const HAS_RESUME = 1;
/** Written by repair or retention in the place of other batches, so its sequence numbers need not join up. */
export const STANDS_IN = 2;
/** Not the last of the batches that retention carried forward. */
export const CARRIES_ON = 4;

export interface FrameHeader {
  flags: number;
  epoch: number;
  sequence: number;
  count: number;
  writtenAtMs: number;
  received: Period;
}

export interface Frame extends FrameHeader {
  payload: Buffer;
  bytes: Buffer;
}

export type Parsed =
  | { is: "whole"; frame: Frame }
  | { is: "short"; header?: FrameHeader }
  | { is: "newer"; version: number }
  | { is: "damaged"; reason: string; header?: FrameHeader };

const checksum = (bytes: Buffer): Buffer => createHash("sha256").update(bytes).digest().subarray(0, CHECKSUM_BYTES);

/** Six bytes of milliseconds last until the year 10889. */
const storable = (ms: number): number => Math.min(Math.max(Math.round(ms), 0), 2 ** 48 - 1);

export function encodeFrame(fields: FrameHeader, payload: Buffer): Buffer {
  const header = Buffer.alloc(HEADER_BYTES);
  MAGIC.copy(header);
  header.writeUInt16BE(FORMAT_VERSION, 4);
  header.writeUInt16BE(fields.flags, 6);
  header.writeUInt32BE(payload.length, 8);
  header.writeUInt32BE(fields.count, 12);
  header.writeUIntBE(fields.epoch, 16, 6);
  header.writeUIntBE(fields.sequence, 22, 6);
  header.writeUIntBE(storable(fields.writtenAtMs), 28, 6);
  header.writeUIntBE(storable(fields.received.fromMs), 34, 6);
  header.writeUIntBE(storable(fields.received.toMs), 40, 6);
  checksum(payload).copy(header, 48);
  checksum(header.subarray(0, HEADER_CHECKSUM_OFFSET)).copy(header, HEADER_CHECKSUM_OFFSET);
  return Buffer.concat([header, payload, Buffer.of(END_MARK)]);
}

/** Tells a frame from any other, for positions. `bytes` starts with its header. */
export const fingerprintOf = (bytes: Buffer): string => bytes.toString("hex", HEADER_CHECKSUM_OFFSET, HEADER_BYTES);

/** Reads the frame at the start of `bytes`. */
export function parseFrame(bytes: Buffer): Parsed {
  if (!bytes.subarray(0, MAGIC.length).equals(MAGIC.subarray(0, bytes.length)))
    return { is: "damaged", reason: "no batch starts here" };
  if (bytes.length < HEADER_BYTES) return { is: "short" };
  if (!checksum(bytes.subarray(0, HEADER_CHECKSUM_OFFSET)).equals(bytes.subarray(HEADER_CHECKSUM_OFFSET, HEADER_BYTES)))
    return { is: "damaged", reason: "the header's checksum is wrong" };
  const version = bytes.readUInt16BE(4);
  if (version !== FORMAT_VERSION) return { is: "newer", version };

  const header: FrameHeader = {
    flags: bytes.readUInt16BE(6),
    count: bytes.readUInt32BE(12),
    epoch: bytes.readUIntBE(16, 6),
    sequence: bytes.readUIntBE(22, 6),
    writtenAtMs: bytes.readUIntBE(28, 6),
    received: { fromMs: bytes.readUIntBE(34, 6), toMs: bytes.readUIntBE(40, 6) },
  };
  const payloadEnd = HEADER_BYTES + bytes.readUInt32BE(8);
  if (bytes.length <= payloadEnd) return { is: "short", header };
  const payload = bytes.subarray(HEADER_BYTES, payloadEnd);
  if (bytes[payloadEnd] !== END_MARK || !checksum(payload).equals(bytes.subarray(48, HEADER_CHECKSUM_OFFSET)))
    return { is: "damaged", reason: "the batch's checksum is wrong", header };
  return { is: "whole", frame: { ...header, payload, bytes: bytes.subarray(0, payloadEnd + 1) } };
}

/** Whether these last bytes of a log are a write that was cut short. A power cut can leave zeros after the cut. */
export function isTorn(tail: Buffer): boolean {
  return parseFrame(tail.subarray(0, tail.findLastIndex((byte) => byte !== 0) + 1)).is === "short";
}

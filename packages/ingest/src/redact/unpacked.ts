import { gunzipSync } from "node:zlib";
import type { KindAdapter } from "@jobclock/engine";
import { type Fields, fieldsOf } from "../fields.ts";

/** etcd stores 1.5 MiB at most, and such JSON shrinks about twentyfold. */
const UNPACKED_BYTES_MAX = 64 * 2 ** 20;

/** The object with a compressed field of its status in the clear. One that cannot be read is as good as absent. */
export function unpacked(raw: Fields, { field, into }: NonNullable<KindAdapter["packed"]>): Fields {
  const status = fieldsOf(raw.status);
  const packed = status[field];
  if (typeof packed !== "string") return raw;
  try {
    const json = gunzipSync(Buffer.from(packed, "base64"), { maxOutputLength: UNPACKED_BYTES_MAX });
    return { ...raw, status: { ...status, [into]: JSON.parse(json.toString()) } };
  } catch {
    return raw;
  }
}

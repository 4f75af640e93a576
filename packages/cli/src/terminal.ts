import { once } from "node:events";
import { printable } from "@jobclock/projections/tables";

const WRITE_LENGTH_MIN = 1 << 16;

export { printable };

/** Tells the user something beside the answer, on standard error. */
export const warn = (text: string): void => void process.stderr.write(`jobclock: ${printable(text)}\n`);

/** JSON.stringify leaves the C1 and bidirectional controls as they are, and a terminal obeys them. */
export const escapeControls = (json: string): string =>
  json.replace(
    /[\u007f-\u009f\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069]/g,
    (control) => `\\u${control.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );

export const printableJson = (value: unknown, indent?: number): string =>
  escapeControls(JSON.stringify(value, null, indent));

/** Writes to standard output no faster than it is read. */
export async function print(parts: Iterable<string>): Promise<void> {
  let text = "";
  for (const part of parts) {
    text += part;
    if (text.length < WRITE_LENGTH_MIN) continue;
    if (!process.stdout.write(text)) await once(process.stdout, "drain");
    text = "";
  }
  process.stdout.write(text);
}

import { Damage } from "../damage.ts";
import { scanJson } from "../frames/json-scan.ts";
import { linesIn } from "../frames/window.ts";
import { managedFieldsIn } from "./managed-fields.ts";
import type { VersionParser } from "./versions.ts";

const TOKEN = /[\s,:[\]{}]+|"[^"\\\n]*(?:\\.[^"\\\n]*)*"|-?\d[\d.eE+-]*|true|false|null/y;

/** V8 gives no position for a stray word. */
function positionOf(error: Error, text: string): number {
  const told = /at position (\d+)/.exec(error.message)?.[1];
  if (told) return Number(told);
  let position = 0;
  for (TOKEN.lastIndex = 0; TOKEN.test(text); ) position = TOKEN.lastIndex;
  return position < text.length ? position : 0;
}

/** Undefined where the shortcut is not certain. */
function parseQuickly(text: string, versions: VersionParser): unknown {
  const managed = managedFieldsIn(text);
  if (!managed) return undefined;
  try {
    const { start, end } = managed;
    return versions.parse(text, managed) ?? JSON.parse(text.slice(0, start) + text.slice(end));
  } catch {
    return undefined;
  }
}

/** The values in one frame. There are several where files without a last line end were joined. */
export function parseJson(text: string, versions: VersionParser): unknown[] {
  try {
    return [parseQuickly(text, versions) ?? JSON.parse(text)];
  } catch (error) {
    const bytes = Buffer.from(text);
    const values: unknown[] = [];
    try {
      for (let at = 0; at < bytes.length; ) {
        const { end } = scanJson(bytes, at, "item");
        if (end > at) values.push(JSON.parse(bytes.toString("utf8", at, end).replace(/^\ufeff/, "")));
        at = Math.max(end, at + 1);
      }
      return values;
    } catch {
      throw new Damage("not valid JSON", linesIn(text.slice(0, positionOf(error as Error, text) + 1).trimEnd()));
    }
  }
}

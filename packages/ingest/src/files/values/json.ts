import type { VersionParser } from "../../parse/versions.ts";
import { Damage } from "../damage.ts";
import { scanJson } from "../frames/json-scan.ts";
import { linesIn } from "../frames/window.ts";

const TOKEN = /[\s,:[\]{}]+|"[^"\\\n]*(?:\\.[^"\\\n]*)*"|-?\d[\d.eE+-]*|true|false|null/y;

/** V8 gives no position for a stray word. */
function positionOf(error: Error, text: string): number {
  const told = /at position (\d+)/.exec(error.message)?.[1];
  if (told) return Number(told);
  let position = 0;
  for (TOKEN.lastIndex = 0; TOKEN.test(text);) position = TOKEN.lastIndex;
  return position < text.length ? position : 0;
}

/** The values in one frame. There are several where files without a last line end were joined. */
export function parseJson(text: string, versions: VersionParser): unknown[] {
  try {
    return [versions.parse(text)];
  } catch (error) {
    const bytes = Buffer.from(text);
    const values: unknown[] = [];
    try {
      for (let at = 0; at < bytes.length;) {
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

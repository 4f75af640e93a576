import { fieldsOf } from "../../fields.ts";
import type { VersionParser } from "../../parse/versions.ts";
import { CUT_SHORT, Damage } from "../damage.ts";
import type { Batch } from "../frames/window.ts";
import { SNIFF_BYTES } from "../limits.ts";
import { isOfKindThatWeRead } from "../relevance.ts";
import { type DecodedBatch, type DecodeOptions, Decoder } from "./decoder.ts";
import { parseJson } from "./json.ts";
import { itemTypeOf, type Type } from "./typing.ts";

export interface Parsed<Item> extends DecodedBatch<Item> {
  /** Set when a list has ended. */
  list?: { itemType?: Type };
}

/** Parses and slims one batch. Earlier ones only make that quicker, so it can run on any thread. */
export async function parseBatch(batch: Batch, options: DecodeOptions, versions: VersionParser) {
  const { syntax, bytes, frames, problems, shell } = batch;
  const parse = syntax === "json" ? parseJson : (await import("./yaml.ts")).parseYaml;
  const buffer = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
  const decoder = new Decoder(options);
  const parsed: Parsed<unknown> = decoder.decoded;

  function read(text: string, { line, mayBeCut }: { line: number; mayBeCut?: boolean }): unknown {
    try {
      decoder.line = line;
      const values = parse(text, versions);
      for (const value of values) decoder.add(value);
      return values[0];
    } catch (error) {
      if (!(error instanceof Damage)) throw error;
      const isCut = mayBeCut && error.message.startsWith("not valid");
      parsed.problems.push({
        line: line + error.linesIn,
        isOfKindThatWeRead: isOfKindThatWeRead(text.slice(0, SNIFF_BYTES)),
        ...(isCut ? CUT_SHORT : { message: error.message }),
      });
      return undefined;
    }
  }

  for (const frame of frames) read(buffer.toString("utf8", frame.start, frame.end), frame);
  if (shell) parsed.list = { itemType: itemTypeOf(fieldsOf(read(shell.text, shell))) };
  parsed.problems = [...parsed.problems, ...problems].sort((a, b) => (a.line ?? 0) - (b.line ?? 0));
  return parsed;
}

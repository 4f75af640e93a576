import type { LogRecord, Observation } from "@jobclock/engine";
import type { Fields } from "../fields.ts";
import { Damage } from "./damage.ts";
import type { Diagnostics } from "./diagnostics.ts";
import { isNamedAsData, mayBeKubernetes, NOT_KUBERNETES, type Refusal, sniff } from "./frames/sniff.ts";
import { batchesOf } from "./frames/window.ts";
import { SNIFF_BYTES } from "./limits.ts";
import type { Parsers } from "./parsers.ts";
import { peek, type Source } from "./sources/source.ts";
import type { DecodedBatch } from "./values/decoder.ts";
import { WatchBreaks } from "./watch-breaks.ts";

/** Reads one plain text, if it holds Kubernetes objects. */
export async function* readSource<Item extends LogRecord | Observation>(
  source: Source,
  parsers: Parsers<Item>,
  diagnostics: Diagnostics,
): AsyncIterable<DecodedBatch<Item>> {
  const { name, isNamed } = source;
  const refuse = ({ refusal, isNearMiss }: Refusal) => {
    if (isNamed) diagnostics.report(name, { message: refusal });
    else diagnostics.skipFile(name, refusal, isNearMiss);
  };
  try {
    const [bytes, chunks] = await peek(source.chunks, SNIFF_BYTES);
    const head = bytes.toString("utf8", 0, SNIFF_BYTES);
    if (bytes.length < SNIFF_BYTES && !head.trim()) return diagnostics.skipFile(name, "it is empty");
    const format = sniff(head);
    if ("refusal" in format) return refuse(format);
    if (!isNamed && !mayBeKubernetes(source, head)) return refuse(NOT_KUBERNETES);

    let [known, foreign, hasProblems] = [0, 0, false];
    let untyped: Fields[] = [];
    const breaks = new WatchBreaks();
    for await (const parsed of parsers.parseAll(batchesOf(chunks, format.syntax, format.framer))) {
      known += parsed.known;
      foreign += parsed.foreign;
      // A program's log can mention Kubernetes and look like JSON or YAML for a while.
      if (!known && !isNamed && !isNamedAsData(source) && parsed.problems.length) break;
      hasProblems ||= parsed.problems.length > 0;
      for (const problem of parsed.problems) diagnostics.report(name, problem);
      for (const gap of breaks.gapsIn(parsed)) parsed.items.push(gap as Item);
      yield parsed;
      for (const object of parsed.untyped) untyped.push(object);
      if (parsed.list?.itemType && untyped.length) yield parsers.typeLate(untyped, parsed.list.itemType);
      if (parsed.list) untyped = [];
    }
    diagnostics.known += known;
    if (known) diagnostics.foreign += foreign;
    else if (!hasProblems) refuse(NOT_KUBERNETES);
  } catch (error) {
    if (!(error instanceof Damage)) throw error;
    diagnostics.report(name, { message: error.message });
  }
}

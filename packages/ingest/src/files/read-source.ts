import { Readable } from "node:stream";
import type { LogRecord, Observation } from "@jobclock/engine";
import type { Fields } from "../fields.ts";
import { countKind } from "./census.ts";
import { Damage, type Problem } from "./damage.ts";
import type { Diagnostics } from "./diagnostics.ts";
import { DumpTime } from "./dump-time.ts";
import { fillFrom } from "./frames/filling.ts";
import { frameJson } from "./frames/json.ts";
import {
  isContainerLog,
  isManual,
  isNamedAsData,
  mayBeKubernetes,
  NOT_KUBERNETES,
  type Refusal,
  sniff,
} from "./frames/sniff.ts";
import { batchesOf, type DataFormat } from "./frames/window.ts";
import { frameYaml } from "./frames/yaml.ts";
import type { HeldBack } from "./held-back.ts";
import { FOREIGN_VALUES_MAX, MIB, PASTE_BYTES_MAX, SNIFF_BYTES } from "./limits.ts";
import type { Parsers } from "./parsers.ts";
import { isPaste, sectionsOf } from "./pastes/sections.ts";
import { isNamedForKindThatWeRead, isOfKindThatWeRead } from "./relevance.ts";
import { peek, type Source, whole } from "./sources/source.ts";
import type { DecodedBatch } from "./values/decoder.ts";
import { WatchBreaks } from "./watch-breaks.ts";

type Item = LogRecord | Observation;

export interface Reader<Read> {
  parsers: Parsers<Read>;
  diagnostics: Diagnostics;
  heldBack: HeldBack;
}

/** JSON or YAML: a whole file, or a part of a paste. */
interface Data extends Pick<Source, "name" | "chunks" | "readAt"> {
  format: DataFormat;
  firstLine?: number;
  /** `stops`: damage ends the audit. `may-stop`: only once it turns out to hold a kind that we read. `hides`: it may be a program's log. */
  damage: "stops" | "may-stop" | "hides";
}

/** True if it held anything from Kubernetes, or had damage that was told of. */
async function* readData<Read extends Item>(
  data: Data,
  { parsers, diagnostics }: Reader<Read>,
): AsyncGenerator<DecodedBatch<Read>, boolean> {
  const { name, format, firstLine } = data;
  const counts = { known: 0, foreign: 0, problems: 0 };
  const breaks = new WatchBreaks();
  const dump = new DumpTime();
  const dated = (batch: DecodedBatch<Read>) => {
    dump.see(batch.items);
    return batch;
  };
  let untyped: Fields[] = [];
  let matters = data.damage === "stops";
  let excused: Problem | undefined;
  for await (const parsed of parsers.parseAll(batchesOf(fillFrom(data), format, firstLine))) {
    counts.known += parsed.known;
    counts.foreign += parsed.foreign;
    // A program's log can mention Kubernetes and look like JSON or YAML for a while.
    if (!counts.known && data.damage === "hides" && parsed.problems.length) break;
    if (counts.foreign > FOREIGN_VALUES_MAX + 1000 * counts.known) {
      throw new Damage(`over ${FOREIGN_VALUES_MAX} of its values, and nearly all, are no Kubernetes objects`);
    }
    counts.problems += parsed.problems.length;
    const isOfUse = parsed.items.length + parsed.writes.length + parsed.unidentified.length > 0;
    matters ||= isOfUse || parsed.problems.some((problem) => problem.isOfKindThatWeRead);
    if (matters) {
      for (const problem of [...(excused ? [excused] : []), ...parsed.problems]) diagnostics.report(name, problem);
    }
    excused = matters ? undefined : (excused ?? parsed.problems[0]);
    for (const gap of breaks.gapsIn(parsed)) parsed.items.push(gap as Read);
    yield dated(parsed);
    for (const object of parsed.untyped) untyped.push(object);
    if (parsed.list && untyped.length) yield dated(parsers.typeLate(untyped, parsed.list.itemType));
    if (parsed.list) untyped = [];
  }
  const last = dated(parsers.typeLate(untyped, undefined));
  yield { ...last, items: [...last.items, ...(dump.notes() as Read[])] };
  if (excused) diagnostics.excuse(name, excused);
  diagnostics.known += counts.known;
  if (counts.known) diagnostics.foreign += counts.foreign;
  return counts.known + counts.problems > 0;
}

const FORMATS = { json: { syntax: "json", framer: frameJson }, yaml: { syntax: "yaml", framer: frameYaml } } as const;
const FROM_A_CLUSTER = /\b(status|uid|creationTimestamp)"?:/;

/** True if it held anything from Kubernetes. */
async function* readPaste<Read extends Item>(
  { name, chunks, isNamed }: Source,
  reader: Reader<Read>,
): AsyncGenerator<DecodedBatch<Read>, boolean> {
  const { diagnostics, heldBack } = reader;
  const tooLarge = `a paste is limited to ${PASTE_BYTES_MAX / MIB} MiB; give JSON or YAML with nothing around it`;
  const sections = sectionsOf((await whole(chunks, PASTE_BYTES_MAX, tooLarge)).toString());
  const leaveOut = (line: number, reason: string) => diagnostics.note(`${name}:${line}: left out: ${reason}`);
  const table = isNamed ? sections.find(({ sort }) => sort === "table") : undefined;
  if (table) leaveOut(table.line, "tables of kubectl get have too few times, but for Events; use describe or -o json");
  const knownBefore = diagnostics.known;
  for (const { sort, line, lines } of sections) {
    if (sort !== "json" && sort !== "yaml") continue;
    const text = `${lines.join("\n")}\n`;
    // Tickets also quote manifests, charts and logs, whole or not.
    const isOurs = FROM_A_CLUSTER.test(text) && isOfKindThatWeRead(text);
    const damage = isOurs && isNamed ? "stops" : "hides";
    const chunks = Readable.from([Buffer.from(text)]);
    yield* readData({ name, chunks, format: FORMATS[sort], firstLine: line, damage }, reader);
  }
  const { printoutsOf } = await import("./pastes/printout.ts");
  const leftOut = { section: leaveOut, kind: (kind: string) => countKind(diagnostics.leftOut, kind) };
  for (const printout of printoutsOf(name, sections, leftOut)) heldBack.printouts.push(printout);
  diagnostics.known += sections.filter(({ sort }) => sort === "describe" || sort === "events").length;
  return diagnostics.known > knownBefore;
}

function effectOfDamage(source: Source, head: string): Data["damage"] {
  if (source.isNamed) return "stops";
  if (!isNamedAsData(source)) return "hides";
  return (isOfKindThatWeRead(head) ?? isNamedForKindThatWeRead(source.name)) ? "stops" : "may-stop";
}

/** Reads one plain text, if it holds Kubernetes objects. */
export async function* readSource<Read extends Item>(
  source: Source,
  reader: Reader<Read>,
): AsyncIterable<DecodedBatch<Read>> {
  const { name, isNamed } = source;
  const { diagnostics } = reader;
  const refuse = ({ refusal, isNearMiss }: Refusal) => {
    if (isNamed) diagnostics.report(name, { message: refusal });
    else diagnostics.skipFile(name, refusal, isNearMiss);
  };
  let head = "";
  try {
    const [bytes, chunks] = await peek(source.chunks, SNIFF_BYTES);
    const isWhole = bytes.length < SNIFF_BYTES;
    head = bytes.toString("utf8", 0, SNIFF_BYTES);
    if (isWhole && !head.trim()) return diagnostics.skipFile(name, "it is empty");
    if (!isNamed && isContainerLog(source)) return refuse(NOT_KUBERNETES);
    const format = sniff(head);
    // The examples in the manuals of a repository or a chart are not what its folder was given for.
    if (!head.includes("\0") && (isNamed || !isManual(source)) && isPaste(head, isWhole)) {
      if (!(yield* readPaste({ ...source, chunks }, reader))) refuse(NOT_KUBERNETES);
    } else if ("refusal" in format) refuse(format);
    else if (!isNamed && !mayBeKubernetes(head)) refuse(NOT_KUBERNETES);
    else if (!(yield* readData({ ...source, chunks, format, damage: effectOfDamage(source, head) }, reader)))
      refuse(NOT_KUBERNETES);
  } catch (error) {
    if (!(error instanceof Damage)) throw error;
    const matters = isNamed || (isOfKindThatWeRead(head) ?? isNamedForKindThatWeRead(name));
    if (matters) diagnostics.report(name, { message: error.message });
    else diagnostics.excuse(name, { message: error.message });
  }
}

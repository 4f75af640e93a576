import { KINDS } from "@jobclock/engine";
import type { Name } from "../identity/names.ts";
import { type Described, readDescribed } from "./describe.ts";
import { type EventRow, eventRowsOf } from "./event-rows.ts";
import type { Section } from "./sections.ts";

/** One object, as kubectl described it or only named it in a table of Events. */
export interface Subject extends Partial<Described> {
  name: Name;
  rows: EventRow[];
}

/** What kubectl printed at one moment, from which all of its ages count. */
export interface Printout {
  /** Its file and line. */
  place: string;
  subjects: Subject[];
}

/** Told of each part that is of no use. */
export interface LeftOut {
  kind(kind: string): void;
  section(line: number, reason: string): void;
}

const KIND_NAMES = ["Pod", "Node", ...KINDS.map(({ kind }) => kind)];

/** `kubectl get events` writes kinds in lower case, and a command may have them in the plural. */
const kindOf = (word = "") =>
  KIND_NAMES.find((kind) => new RegExp(`^${kind}s?(\\.|$)`, "i").test(word)) ?? (word === "po" ? "Pod" : undefined);

const namespaceIn = (command = "") => /\s(?:-n|--namespace)[ =]?([a-z0-9-]+)/.exec(command)?.[1];

/** The scheduler names the pod that it has placed, with its namespace. */
function placedPodIn(rows: EventRow[]): Name | undefined {
  const placed = rows.find(({ reason }) => reason === "Scheduled");
  const [, namespace, name] = /^Successfully assigned (?:(\S+)\/)?(\S+) to /.exec(placed?.message ?? "") ?? [];
  return name ? { kind: "Pod", namespace, name } : undefined;
}

/** The object of an Events section that was pasted without the rest of its description. */
function describedIn(command = ""): Name | undefined {
  const words = command.replace(/\s(-n|--namespace|--context|--kubeconfig)[ =]?\S+/g, "");
  const [, resource, name] = /describe\s+([\w.]+)[\s/]+([a-z0-9][\w.-]*)/.exec(words) ?? [];
  const kind = kindOf(resource);
  return kind && name ? { kind, namespace: namespaceIn(command), name } : undefined;
}

/** A watch prints each Event as it comes, so its ages count from many moments. No pod starts in the instant it is placed. */
function isWatch(rows: EventRow[], command = ""): boolean {
  const fresh = rows.filter(({ last }) => typeof last === "object" && last.ms === 0);
  const placed = new Set(fresh.filter(({ reason }) => reason === "Scheduled").map(({ name }) => name));
  const isRepeated = new Set(fresh.map((row) => `${row.name} ${row.reason} ${row.message}`)).size < fresh.length - 1;
  const startsAtOnce = fresh.some(({ reason, name }) => name && reason === "Started" && placed.has(name));
  return /\s(-w|--watch)\b/.test(command) || isRepeated || startsAtOnce;
}

function subjectsInTable({ lines, line, command }: Section, leftOut: LeftOut): Subject[] {
  const rows = eventRowsOf(lines);
  const refuse = (reason: string) => {
    leftOut.section(line, reason);
    return [];
  };
  if (!rows.length) return refuse("no row of this table of Events could be read");
  if (isWatch(rows, command)) return refuse("the ages in a watch of Events tell no time; use -o json");
  if (!rows.some((row) => row.name)) {
    const name = rows.some((row) => row.kind) ? undefined : (placedPodIn(rows) ?? describedIn(command));
    return name
      ? [{ name, rows }]
      : refuse("nothing says which object these Events are about; give all of kubectl describe");
  }
  const isOfOneNamespace = rows.every((row) => !row.namespace);
  const shared = isOfOneNamespace ? (namespaceIn(command) ?? placedPodIn(rows)?.namespace) : undefined;
  return [...Map.groupBy(rows, (row) => `${row.namespace}/${row.kind}/${row.name}`).values()].flatMap((own) => {
    const { namespace = shared, kind: word, name = "" } = own[0] as EventRow;
    const kind = kindOf(word);
    return kind ? [{ name: { kind, namespace, name }, rows: own }] : [];
  });
}

function subjectsIn(section: Section, leftOut: LeftOut): Subject[] {
  if (section.sort === "events") return subjectsInTable(section, leftOut);
  const described = readDescribed(section.lines);
  if ("leftOut" in described) {
    leftOut.kind(described.leftOut);
    return [];
  }
  const { apiVersion, kind, metadata } = described.object;
  return [{ ...described, name: { apiVersion, kind, namespace: metadata.namespace, name: metadata.name } }];
}

/** Reads the descriptions and tables of Events among the sections of one file. */
export function printoutsOf(file: string, sections: Section[], leftOut: LeftOut): Printout[] {
  const printed = sections.filter(({ sort }) => sort === "describe" || sort === "events");
  // A table is the output of a command of its own, even where no prompt shows that.
  const together = Map.groupBy(printed, ({ sort, block, line }) =>
    sort === "events" ? `line ${line}` : `block ${block}`,
  );
  return [...together.values()]
    .map((own) => ({
      place: `${file}:${own[0]?.line}`,
      subjects: own.flatMap((section) => subjectsIn(section, leftOut)),
    }))
    .filter(({ subjects }) => subjects.length);
}

import { UserError } from "@jobclock/engine";
import type { WordColumn } from "./columns.ts";
import { isPieceKey, isWorkloadKey, type PieceKey, type WorkloadKey } from "./keys.ts";
import { type Numbers, type Sheet, skipping, startsOf } from "./sheet.ts";

/** The namespaces of one cluster that a caller may see. */
export interface Scope {
  cluster: string;
  namespaces: string[];
}

/** The workloads that count in one row of a report. */
export type Where = [key: WorkloadKey | PieceKey, name: string];

/** Every field that is given must hold. */
export interface Filter {
  cluster?: string;
  namespace?: string;
  /** Absent for a caller who may see everything. */
  scope?: Scope;
  /** NAME, KIND/NAME, NAMESPACE/NAME, a UID, or the KIND/NAME of an owner. */
  workload?: string;
  where?: Where[];
  /** Each word must occur: in a name, a kind, a queue, a state, reason or cause of any time, or a finding's code. */
  search?: string;
}

/** Reads `cause=preempted`. */
export function parseWhere(text: string): Where {
  const [, key = "", name = ""] = /^([^=]*)=(.+)$/s.exec(text) ?? [];
  if (isWorkloadKey(key) || isPieceKey(key)) return [key, name];
  throw new UserError("write KEY=NAME, with a key that is not about time");
}

type Test = (workload: number) => boolean;

/** Tries each name once, and reads the column only when a workload gets this far. */
function nameTest(sheet: Sheet, column: WordColumn, isMeant: (name: string) => boolean): Test {
  let passes: boolean[] | undefined;
  let codes: Numbers | undefined;
  return (at) => {
    passes ??= sheet.words(column).names.map(isMeant);
    codes ??= sheet.words(column).codes;
    return passes[codes[at] as number] as boolean;
  };
}

function whereTest(sheet: Sheet, [key, wanted]: Where): Test {
  const test = nameTest(sheet, key, (name) => name === wanted);
  if (isWorkloadKey(key)) return test;
  const starts = startsOf(sheet, "pieces");
  return (workload) => {
    for (let at = starts[workload] as number; at < (starts[workload + 1] as number); at++) if (test(at)) return true;
    return false;
  };
}

function workloadTest(sheet: Sheet, text: string): Test {
  const is = (column: WordColumn, wanted = "") => nameTest(sheet, column, (name) => name.toLowerCase() === wanted);
  const [, prefix, name] = /^(?:([^/]*)\/)?(.*)$/s.exec(text.toLowerCase()) ?? [];
  const isNamed = is("name", name);
  if (prefix === undefined) {
    const hasUid = is("uid", name);
    return (at) => isNamed(at) || hasUid(at);
  }
  const isOfKind = is("kind", prefix);
  const isInNamespace = is("namespace", prefix);
  const isOwned = nameTest(
    sheet,
    "owner",
    (owner) => owner.toLowerCase().replace(/ [^/]*/, "") === `${prefix}/${name}`,
  );
  return (at) => isOwned(at) || ((isOfKind(at) || isInNamespace(at)) && isNamed(at));
}

function wordTest(sheet: Sheet, word: string): Test {
  const has = (column: WordColumn, isMeant = (name: string) => name.includes(word)) =>
    nameTest(sheet, column, (name) => isMeant(name.toLowerCase()));
  const anywhere = (["tags", "namespace", "name", "uid"] as const).map((column) => has(column));
  anywhere.push(has("owner", (owner) => owner !== "(none)" && owner.includes(word)));
  const [before = "", after] = word.split("/");
  const endsNamespace = has("namespace", (name) => name.endsWith(before));
  const startsName = has("name", (name) => name.startsWith(after ?? ""));
  return (at) => anywhere.some((test) => test(at)) || (after !== undefined && endsNamespace(at) && startsName(at));
}

/** Leaves out of each sheet the workloads that the filter refuses. */
export function* filtered(sheets: Iterable<Sheet>, filter: Filter): Generator<Sheet> {
  const { cluster, namespace, scope, workload, search = "" } = filter;
  const visible = new Set(scope?.namespaces);
  const rows: Where[] = [...(filter.where ?? [])];
  if (namespace !== undefined) rows.unshift(["namespace", namespace]);
  for (const only of [cluster, scope?.cluster]) if (only !== undefined) rows.unshift(["cluster", only]);
  const words = search.toLowerCase().match(/\S+/g) ?? [];

  for (const sheet of sheets) {
    const tests = [
      ...(scope ? [nameTest(sheet, "namespace", (name) => visible.has(name))] : []),
      ...rows.map((row) => whereTest(sheet, row)),
      ...(workload === undefined ? [] : [workloadTest(sheet, workload)]),
      ...words.map((word) => wordTest(sheet, word)),
    ];
    const left = tests.reduce((rest, test) => skipping(rest, (at) => !test(at)), sheet);
    if (!left.skipped || left.skipped.includes(0)) yield left;
  }
}

import { AGE, type When, whenOf } from "./ages.ts";

/** One line of a table of Events. */
export interface EventRow {
  type?: string;
  reason: string;
  message: string;
  count: number;
  /** Absent where the table gives only the last time, as `kubectl get events` does without `-o wide`. */
  first?: When;
  last?: When;
  fieldPath?: string;
  /** In `kubectl describe`, the object is the one above the table. */
  namespace?: string;
  kind?: string;
  name?: string;
}

const SINCE = `(?<last>${AGE})(?: +\\(x(?<times>\\d+) over (?<since>${AGE})\\))? +`;
/** A source may be empty. A message can begin with one word too, but not with two spaces after it. */
const SOURCE = "(?:(?:\\{[^}]*\\}|[\\w./-]+, \\S+|[\\w./-]+(?=  )|(?:kubelet|[a-z./]+-[\\w./-]+))(?: +|$))?";

/** What each column holds, by its heading without spaces. Pastes often lose their alignment, so positions are no help. */
const COLUMNS: Record<string, string> = {
  NAMESPACE: "(?<namespace>[a-z0-9-]+) +",
  LASTSEEN: SINCE,
  AGE: SINCE,
  FIRSTSEEN: `(?<first>${AGE}) +`,
  COUNT: "(?<count>\\d+) +",
  TYPE: "(?<type>Normal|Warning) +",
  REASON: "(?<reason>\\w+) +",
  OBJECT: "(?<kind>[\\w.]+)/(?<name>\\S+) +",
  NAME: "(?<eventName>\\S+) +",
  KIND: "(?<kind>[A-Z]\\w*) +",
  SUBOBJECT: "(?:(?<fieldPath>spec\\.\\S+) +)?",
  SUBOBJECTPATH: "(?:(?<fieldPath>spec\\.\\S+) +)?",
  FROM: SOURCE,
  SOURCE,
  MESSAGE: "(?<message>.*?) *",
};

function patternOf(heading: string): RegExp | undefined {
  const columns = heading.trim().toUpperCase().replace(/ SEEN/g, "SEEN").split(/\s+/);
  const patterns = columns.map((column) => (Object.hasOwn(COLUMNS, column) ? COLUMNS[column] : undefined));
  const groups = patterns.join("").match(/\(\?<\w+>/g) ?? [];
  if (patterns.includes(undefined) || new Set(groups).size < groups.length) return undefined;
  return new RegExp(`^${patterns.join("").replace(/\*\?\) \*(?=.)/, "*?) +")}$`);
}

function rowOf(found: Record<string, string | undefined>): EventRow {
  const { type, reason = "", namespace, kind, times, count } = found;
  // Newer versions of describe put the container before the message.
  const [, fieldPath = found.fieldPath, message = ""] =
    /^(?:(spec\.\w+\{[^}]*\}): )?(.*)/.exec(found.message ?? "") ?? [];
  const last = whenOf(found.last);
  const first = whenOf(found.since ?? found.first);
  // An Event is named after its object, with the time in hexadecimal.
  const name = found.name ?? found.eventName?.replace(/\.[0-9a-f]{16}$/, "");
  return { type, reason, message, count: Number(times ?? count ?? 1), first, last, fieldPath, namespace, kind, name };
}

/** Editors curl quotation marks, by which the engine knows a message. */
const asPrinted = (line: string) =>
  line
    .trim()
    .replace(/\s{2,}|\t/g, "  ")
    .replace(/[‘’]/g, "'")
    .replace(/[“”]/g, '"');

/** The rows beneath a heading of `kubectl describe`, `kubectl get events` or `kubectl events`, of any version. */
export function eventRowsOf([heading = "", ...lines]: string[]): EventRow[] {
  const pattern = patternOf(heading);
  const tellsRepeats = /\b(Age|Count)\b/i.test(heading);
  return lines.flatMap((line) => {
    const found = pattern?.exec(`${asPrinted(line)} `)?.groups;
    const row = found?.reason ? rowOf(found) : undefined;
    if (row && tellsRepeats && row.count === 1) row.first ??= row.last;
    return row ?? [];
  });
}

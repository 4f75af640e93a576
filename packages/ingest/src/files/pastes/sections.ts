import { stripVTControlCharacters } from "node:util";

/** The output of one command, without what a ticket or a terminal has put around it. */
export interface Section {
  sort: "json" | "yaml" | "describe" | "events" | "table";
  line: number;
  lines: string[];
  /** The kubectl command above it, if that was pasted too. */
  command?: string;
  /** Sections with the same number have no fence or prompt between them, so they were printed together. */
  block: number;
}

const LINE_END = /\r*\n|\r/;
const FENCE = /^\s*(`{3,}|~{3,}|\{(code|noformat)(:[^}]*)?\}|<\/?(pre|code|details|summary)\b[^>]*>)/;
const CLOSING_FENCE = /(`{3,}|\{(code|noformat)\}|(<\/(pre|code|details)>)+)\s*$/;
const PROMPT =
  /^\s*(?:.{0,100}?[$#%>❯➜λ] ?)?\s*(?:sudo )?((?:microk8s[ .]|k3s )?(?:kubectl|oc|kc?) .*\b(?:get|describe|events)\b.*)/;
const ELISION = /^\s*(\.{3,}|…|[[(<] ?(\.{3,}|…|snip\w*|omitted|truncated|redacted) ?[\])>])\s*$/i;
const YAML_KEY = /^(- +)?["']?(apiVersion|kind|items|metadata|protoPayload|insertId)["']?:(\s|$)/;
/** Prose begins with a capital, and the keys of Kubernetes' objects never do. */
const YAML_LINE = /^(["']?[a-z][\w./-]*["']?:(\s|$)|-(\s|$)|---|#|\.\.\.)/;
const NEXT_TO_NAME = /^\s*(Namespace|Roles?|Labels|Selector|Node|Priority|Image\(s\)):\s/;
const EVENTS_HEADING = /^((NAMESPACE\s+)?(LAST ?SEEN|FIRSTSEEN)\s+[A-Z]|Type\s+Reason\s+Age\s|FirstSeen\s+LastSeen\s)/;
const TABLE_HEADING = /^(NAMESPACE|NAME)\s+[A-Z]{3,}/;
/** A termination message holds 80 lines of a log at most. */
const MESSAGE_LINES_MAX = 100;
/** Only so much of a line is searched for a prompt or a fence. */
const LINE_EDGE_CHARACTERS = 400;

const indentOf = (line: string): number => line.length - line.trimStart().length;

function cleanLines(text: string): string[] {
  const lines = stripVTControlCharacters(text)
    .replace(/[\ufeff\u200b]/g, "")
    .replaceAll("\u00a0", " ")
    .split(LINE_END);
  // A quotation in Markdown or in a mail.
  return lines.map((line) => line.replace(/^(> ?)+/, "").trimEnd());
}

/** kubectl does not indent a container's termination message, which can look like anything. */
function blankTerminationMessages(lines: string[]): void {
  for (const [index, line] of lines.entries()) {
    if (!/^\s+Message:\s/.test(line) || !/^\s+(Reason|State|Last State):/.test(lines[index - 1] ?? "")) continue;
    const length = lines.slice(index, index + MESSAGE_LINES_MAX).findIndex((next) => /^\s+Exit Code:\s/.test(next));
    if (length > 0) lines.fill("", index, index + length);
  }
}

function sortStartedBy(text: string, next: string): Section["sort"] | undefined {
  if (/^Name:\s+\S+$/.test(text) && NEXT_TO_NAME.test(next)) return "describe";
  if (EVENTS_HEADING.test(text)) return "events";
  if (TABLE_HEADING.test(text)) return "table";
  if (YAML_KEY.test(text)) return "yaml";
  return /^(\{\s*("|$)|\[\s*(\{|$))/.test(text) ? "json" : undefined;
}

/** Whether a line that is indented no further than the section's first one is still part of it. */
function continues(sort: Section["sort"], text: string, started: Section["sort"] | undefined): boolean {
  if (sort === "yaml") return YAML_LINE.test(text);
  if (sort === "json") return /^([{}\]"]|\[\s*([{\]]|$))/.test(text);
  // Where a paste has lost its indentation, the Events of an object start at the margin.
  return !started || (sort === "describe" && started === "events" && /^[A-Z][a-z]/.test(text));
}

/** Finds kubectl's output among prose, prompts and Markdown. */
export function sectionsOf(paste: string): Section[] {
  const lines = cleanLines(paste);
  blankTerminationMessages(lines);
  const sections: Section[] = [];
  let open: { section: Section; indent: number } | undefined;
  let command: string | undefined;
  let block = 0;

  function add(line: string, index: number): void {
    const text = line.trimStart();
    const isInside = open !== undefined && (!text || indentOf(line) > open.indent);
    const sort = isInside ? undefined : sortStartedBy(text, lines[index + 1] || (lines[index + 2] ?? ""));
    if (open && (isInside || continues(open.section.sort, text, sort))) {
      open.section.lines.push(line.slice(Math.min(open.indent, indentOf(line))));
    } else if (sort) {
      open = { section: { sort, line: index + 1, lines: [text], command, block }, indent: indentOf(line) };
      sections.push(open.section);
    } else open = undefined;
  }

  function endBlock(): void {
    open = undefined;
    block++;
  }

  for (const [index, line] of lines.entries()) {
    // A script in a pod's spec may hold a fence or a kubectl command. Only a table is not ended by its indent.
    const isNested = open !== undefined && open.section.sort !== "events" && indentOf(line) > open.indent;
    const unfenced = isNested ? line : line.replace(FENCE, "").replace(FENCE, "");
    const prompt = isNested ? undefined : PROMPT.exec(unfenced.slice(0, LINE_EDGE_CHARACTERS))?.[1];
    const isRow = open?.section.sort === "events" && /\b(Normal|Warning)\b/.test(line);
    if (unfenced !== line) {
      // The command may stand in the prose above its output, but says nothing of the next block.
      if (open) command = undefined;
      endBlock();
    }
    if (prompt && !isRow) {
      command = prompt;
      endBlock();
      continue;
    }
    const closing = /^\s*[`{<]{3}/.test(line) && isNested ? "" : CLOSING_FENCE.exec(unfenced.slice(-40))?.[0];
    add(ELISION.test(line) ? "" : unfenced.slice(0, unfenced.length - (closing?.length ?? 0)), index);
    if (closing) endBlock();
  }
  return sections;
}

const MARKS = new RegExp(
  `${FENCE.source.replace("\\s*", "")}|^> ?\\S|${PROMPT.source.replace("^\\s*", '^(?![\\s#{"-])')}`,
);
const JSON_LINES = /^\{"[^\n]*(\n\{|\n?$)/;
const isProse = (line: string) => /^([\p{L}*_<]|\d+\. )/u.test(line) && !YAML_LINE.test(line) && !/":/.test(line);

/** Whether a text that starts like this needs `sectionsOf`, since it is more than JSON or YAML. */
export function isPaste(head: string, isWhole: boolean): boolean {
  if (JSON_LINES.test(head)) return false;
  const sections = sectionsOf(head);
  if (sections.some(({ sort }) => sort === "describe" || sort === "events")) return true;
  const data = sections.find(({ sort }) => sort !== "table");
  if (!data || head.includes("==== START logs for ")) return false;
  const lines = head.replace(/^\ufeff/, "").split(LINE_END);
  if (lines.some((line) => MARKS.test(line.slice(0, LINE_EDGE_CHARACTERS)))) return true;
  // A web page or a mail keeps an indent as no-break spaces.
  if (/^ *("?[\w-]+"?:)?\u00a0/m.test(head)) return true;
  // In a log of JSON lines, any other text is damage.
  const isLog = data.sort === "json" && data.lines[0]?.endsWith("}");
  const isIndented = indentOf(lines[data.line - 1] ?? "") > 0 && data.sort === "yaml";
  const around = isWhole ? lines : lines.slice(0, data.line - 1);
  return !isLog && (isIndented || around.some((line) => isProse(line) || (ELISION.test(line) && line !== "...")));
}

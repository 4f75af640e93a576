import { CUT_SHORT, TOO_DEEP, TOO_LARGE } from "../damage.ts";
import { RECORD_BYTES_MAX } from "../limits.ts";
import { LOGS_START, skipContainerLog } from "./container-logs.ts";
import {
  CLOSE_ARRAY,
  CLOSE_OBJECT,
  COMMA,
  OPEN_ARRAY,
  OPEN_OBJECT,
  OPEN_STRING,
  type Scan,
  SPACE,
  scanJson,
} from "./json-scan.ts";
import { NEWLINE, type Steps, type Window } from "./window.ts";

const RETURN = 13;
export const BOM = "\xef\xbb\xbf";

/** Moves to the next value. Gives the indent of its line if it comes first there, or undefined at the end. */
function* skipBlank(window: Window): Steps<number | undefined> {
  if (window.isFull) yield "flush";
  for (let indent = 0; ;) {
    const byte = window.bytes[window.at];
    if (byte === undefined) {
      if (window.isEnded) return undefined;
      yield "fill";
    } else if (byte === SPACE || byte === NEWLINE || byte === RETURN || byte === 9) {
      indent = byte === NEWLINE ? 0 : indent + 1;
      window.skip(1, byte === NEWLINE ? 1 : 0);
    } else return indent;
  }
}

function* scan(window: Window, place: "top" | "item" | "tail"): Steps<Scan> {
  for (;;) {
    const scanned = scanJson(window.bytes, window.at, place);
    if (scanned.end - window.at > RECORD_BYTES_MAX) return { ...scanned, found: "damage", lines: 0, reason: TOO_LARGE };
    if (scanned.found !== "too-little" || window.isEnded) return scanned;
    yield "fill";
  }
}

/** Reports a value that has no end, and moves to the next line that starts one. True if that is an item at `indent`. */
function* recover(window: Window, { found, lines, reason }: Scan, indent?: number): Steps<boolean> {
  const itemStart = indent === undefined ? undefined : new RegExp(`^[ \\t]{${indent}}\\{`);
  const problem = {
    line: window.line + lines,
    message:
      reason === TOO_DEEP || reason === TOO_LARGE ? reason : `not valid JSON: ${reason ?? "a bracket is missing"}`,
  };
  const isLimit = problem.message === reason;
  // Told at once, so that a refusal does not wait for the search.
  if (isLimit) {
    window.problems.push(problem);
    yield "flush";
  }
  let isRestBlank = true;
  while (yield* window.skipPast("\n")) {
    const start = yield* window.look((indent ?? 0) + LOGS_START.length);
    const isItem = Boolean(itemStart?.test(start));
    if (isItem || /^[{[]/.test(start) || start.startsWith(LOGS_START)) {
      if (!isLimit) window.problems.push({ ...problem, line: Math.min(problem.line, window.line - 1) });
      return isItem;
    }
    if (window.line > problem.line && start.trim()) isRestBlank = false;
  }
  const isCut = found === "too-little" || (isRestBlank && reason === OPEN_STRING);
  if (!isLimit) window.problems.push(isCut ? { line: problem.line, ...CUT_SHORT } : problem);
  return false;
}

/** Frames the items of an array one by one, so that its size does not matter. False if it does not close. */
function* frameItems(window: Window): Steps<boolean> {
  for (let indent: number | undefined, isRecovered = false; ;) {
    const found = yield* skipBlank(window);
    if (found === undefined) {
      window.problems.push({ line: window.line, ...CUT_SHORT });
      return false;
    }
    if (!isRecovered) indent = found;
    isRecovered = false;
    const byte = window.bytes[window.at];
    if (byte === COMMA || byte === CLOSE_ARRAY) {
      window.skip(1, 0);
      if (byte === CLOSE_ARRAY) return true;
      continue;
    }
    const scanned = yield* scan(window, "item");
    if (scanned.found === "value" && scanned.end > window.at) window.frame(scanned.end - window.at, scanned.lines);
    else if (yield* recover(window, scanned, indent)) isRecovered = true;
    else return false;
  }
}

function takeText(window: Window, { end, lines }: Scan): string {
  const text = window.bytes.toString("utf8", window.at, end);
  window.skip(end - window.at, lines);
  return text;
}

function* frameList(window: Window, opening: Scan): Steps {
  const { line } = window;
  const head = takeText(window, opening);
  let tail = head === "[" ? "" : "}";
  const isClosed = yield* frameItems(window);
  const tailLine = window.line;
  if (isClosed && tail) {
    const scanned = yield* scan(window, "tail");
    if (scanned.found === "value") tail = takeText(window, scanned);
    else yield* recover(window, scanned);
  }
  window.shell = { text: `${head}]${tail}`, line: head.length < tail.length ? tailLine - opening.lines : line };
  yield "flush";
}

/** The quick way through JSON lines: a line that ends in `}` before one that starts with `{` needs no scan. True if there was one. */
function frameLines(window: Window): boolean {
  const { bytes, at } = window;
  for (
    let end = bytes.indexOf(NEWLINE, window.at);
    end >= 0 && !window.isFull;
    end = bytes.indexOf(NEWLINE, window.at)
  ) {
    const last = bytes[end - 1] === RETURN ? bytes[end - 2] : bytes[end - 1];
    if (last !== CLOSE_OBJECT || bytes[end + 1] !== OPEN_OBJECT || end - window.at > RECORD_BYTES_MAX) break;
    window.frame(end + 1 - window.at, 1);
  }
  return window.at > at;
}

/** Frames any run of JSON values: lines, indented objects, lists, and `cluster-info dump` with its logs. */
export function* frameJson(window: Window): Steps {
  for (let isLines = false; (yield* skipBlank(window)) !== undefined;) {
    const byte = window.bytes[window.at];
    if (byte === OPEN_OBJECT || byte === OPEN_ARRAY) {
      if (isLines && byte === OPEN_OBJECT && frameLines(window)) {
        // The next line is most likely cut by the window's end, and a scan of it would be in vain.
        yield* window.lineLength();
        continue;
      }
      const scanned = yield* scan(window, "top");
      if (scanned.found === "list") yield* frameList(window, scanned);
      else if (scanned.found === "value") window.frame(scanned.end - window.at, scanned.lines);
      else yield* recover(window, scanned);
      isLines = scanned.found === "value" && scanned.lines === 0;
    } else if ((yield* window.look(BOM.length)) === BOM) window.skip(BOM.length, 0);
    else if (!(yield* skipContainerLog(window))) {
      yield* recover(window, { found: "damage", end: window.at, lines: 0, reason: "there is text between the values" });
    }
  }
}

/** Frames lines that have a time or a host's name before their JSON, as CloudWatch and `oc adm node-logs` write them. */
export function* framePrefixedLines(window: Window): Steps {
  for (let length = yield* window.lineLength(); length; length = yield* window.lineLength()) {
    if (window.isFull) yield "flush";
    const line = window.bytes.subarray(window.at, window.at + length);
    const start = line.indexOf(OPEN_OBJECT);
    if (start >= 0 && length <= RECORD_BYTES_MAX) {
      window.skip(start, 0);
      window.frame(length - start, 1, line.at(-1) !== NEWLINE);
      continue;
    }
    const problem = line.at(-1) === NEWLINE ? { message: "the line holds no JSON" } : CUT_SHORT;
    if (length > RECORD_BYTES_MAX) window.problems.push({ line: window.line, message: TOO_LARGE });
    else if (line.toString().trim()) window.problems.push({ line: window.line, ...problem });
    yield* window.skipPast("\n");
  }
}

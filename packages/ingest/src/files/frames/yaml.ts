import { CUT_SHORT, TOO_LARGE } from "../damage.ts";
import { RECORD_BYTES_MAX } from "../limits.ts";
import { LOGS_START, skipContainerLog } from "./container-logs.ts";
import { BOM } from "./json.ts";
import { SPACE } from "./json-scan.ts";
import { NEWLINE, type Steps, type Window } from "./window.ts";

const DOCUMENT_EDGE = new RegExp(`^((---|\\.\\.\\.)(\\s|$)|${LOGS_START}|${BOM})`);
const ITEM = /^ *-(\s|$)/;
const NO_CONTENT = /^\s*(#|$)/;
const ANCHOR = /^ *(- +)*([\w./-]+: +)?&[\w-]+(\s|$)/m;
const LINE_START_BYTES = 80;
const INDENT_MAX = 8;

interface Block {
  length: number;
  lines: number;
  /** The start of the line after it. Empty at the end of the input. */
  next: string;
}

/** Measures up to the first line, indented by `indent` or less, for which `isEnd` holds. It moves nothing. */
function* measure(window: Window, indent: number, isEnd: (start: string, offset: number) => boolean): Steps<Block> {
  let [length, lines] = [0, 0];
  while (length <= RECORD_BYTES_MAX) {
    // Most lines are in the window already, and a pause for each would cost more than all else.
    const end = window.bytes.indexOf(NEWLINE, window.at + length);
    const lineLength = end >= 0 ? end + 1 - window.at - length : yield* window.lineLength(length);
    if (!lineLength) break;
    const { bytes } = window;
    const from = window.at + length;
    let spaces = 0;
    while (spaces <= indent && bytes[from + spaces] === SPACE) spaces++;
    if (spaces <= indent) {
      const start = bytes.toString("latin1", from, from + Math.min(lineLength, LINE_START_BYTES));
      if (!NO_CONTENT.test(start) && isEnd(start, length)) return { length, lines, next: start };
    }
    length += lineLength;
    lines++;
  }
  return { length, lines, next: "" };
}

const endsMidLine = ({ bytes, at }: Window, { length, next }: Block) => !next && bytes[at + length - 1] !== NEWLINE;

function* frameBlock(window: Window, block: Block): Steps {
  const { length, lines } = block;
  if (window.isFull) yield "flush";
  if (length > RECORD_BYTES_MAX) {
    window.problems.push({ line: window.line, message: TOO_LARGE });
    if (yield* window.skipPast("\n---")) yield* window.skipPast("\n");
  } else if (length) window.frame(length, lines, endsMidLine(window, block));
}

function hasAnchor({ bytes, at }: Window, { length }: Block): boolean {
  const block = bytes.subarray(at, at + length);
  return block.includes(" &") && ANCHOR.test(block.toString("latin1"));
}

function takeText(window: Window, { length, lines }: Block): string {
  const text = window.bytes.toString("utf8", window.at, window.at + length);
  window.skip(length, lines);
  return text;
}

/** Frames the items one by one, so that the size of the list does not matter. */
function* frameItems(window: Window, indent: number, isKindDue: boolean): Steps {
  const isItem = (start: string) => ITEM.test(start) && start.indexOf("-") === indent;
  const isOutside = (start: string) => !start.startsWith(" ") && !isItem(start);
  for (;;) {
    let block = yield* measure(window, indent, (start, offset) => offset > 0 && (isItem(start) || isOutside(start)));
    // Later items may refer to an anchor, so they have to be parsed together with it.
    if (hasAnchor(window, block)) block = yield* measure(window, indent, isOutside);
    else if (!block.next && isKindDue && block.length <= RECORD_BYTES_MAX) {
      // kubectl writes the list's kind last. Without it, the last item may have lost any of its fields.
      window.problems.push({ line: window.line, ...CUT_SHORT });
      return window.skip(block.length, block.lines);
    }
    yield* frameBlock(window, block);
    if (!isItem(block.next)) return;
  }
}

const keyOf = (start: string) => start.split(":", 1)[0];

function* frameDocument(window: Window): Steps {
  let firstKey: string | undefined;
  // `kubectl get -o yaml >> file` puts nothing between documents, but then the first key comes again.
  const isNext = (start: string) => DOCUMENT_EDGE.test(start) || keyOf(start) === firstKey;
  let isList = false;
  const opening = yield* measure(window, 0, (start, offset) => {
    if (!offset && start.startsWith("---")) return false;
    if (isNext(start)) return true;
    isList = start.trimEnd() === "items:" || (firstKey === undefined && ITEM.test(start));
    if (!ITEM.test(start)) firstKey ??= keyOf(start);
    return isList;
  });
  if (!isList) return yield* frameBlock(window, opening);

  const head = ITEM.test(opening.next) ? opening : yield* measure(window, INDENT_MAX, (_, at) => at > opening.length);
  if (!ITEM.test(head.next) || hasAnchor(window, head)) {
    return yield* frameBlock(window, yield* measure(window, 0, (start, at) => at >= head.length && isNext(start)));
  }
  const { line } = window;
  const text = takeText(window, head);
  yield* frameItems(window, head.next.indexOf("-"), firstKey === "apiVersion" && !/^kind:/m.test(text));
  const tailLine = window.line;
  const tail = yield* measure(window, 0, isNext);
  const mayBeCut = endsMidLine(window, tail);
  window.shell = { text: text + takeText(window, tail), line: tail.length ? tailLine - head.lines : line, mayBeCut };
  yield "flush";
}

/** Frames YAML documents, and the items of lists in block style, by their indentation. Parsing is left to the library. */
export function* frameYaml(window: Window): Steps {
  for (let start = yield* window.look(BOM.length); start; start = yield* window.look(BOM.length)) {
    if (start === BOM) window.skip(BOM.length, 0);
    else if (start === "...") yield* window.skipPast("\n");
    else if (!(yield* skipContainerLog(window))) yield* frameDocument(window);
  }
}

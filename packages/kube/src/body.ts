import type { Status } from "./api-error.ts";
import { WATCH_LINE_CHARS_MAX } from "./limits.ts";
import type { Response } from "./transport.ts";

export async function textOf({ body }: Response): Promise<string> {
  let text = "";
  for await (const chunk of body) text += chunk;
  return text;
}

export function statusIn(text: string): Status {
  try {
    return JSON.parse(text) ?? {};
  } catch {
    // A proxy's error page.
    return {};
  }
}

/** Whole lines only: what a broken connection leaves over comes again when the watch resumes. */
export async function* linesOf({ body }: Response): AsyncGenerator<string[]> {
  let rest = "";
  for await (const chunk of body) {
    const lines = chunk.split("\n");
    lines[0] = rest + lines[0];
    rest = lines.pop() ?? "";
    if (rest.length > WATCH_LINE_CHARS_MAX) throw new Error("a line of a watch is longer than any object can be");
    if (lines.length > 0) yield lines.filter(Boolean);
  }
}

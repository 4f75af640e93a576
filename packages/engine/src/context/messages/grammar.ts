import { MESSAGE_LENGTH_MAX } from "../limits.ts";

/** The name of an object, a resource, a label or an image: it has no space and no quote. */
const NAME = String.raw`[\w./:@-]+`;

/** A pattern that must match from the start of a text to its end. `NAME` in it stands for a name. */
export const whole = (pattern: RegExp): RegExp => new RegExp(`^(?:${pattern.source.replaceAll("NAME", NAME)})$`);

/** The words themselves, without what the Event recorder puts before those that it has merged. */
export const bare = (message: string): string =>
  message.length > MESSAGE_LENGTH_MAX ? "" : message.replace(/^\(combined from similar events\): /, "").trim();

/** Ways to read a message, of which the first whose pattern is found decides. */
export type Forms<Reading> = [pattern: RegExp, read: (...groups: string[]) => Reading][];

export function readBy<Reading>(forms: Forms<Reading>, message: string | undefined): Reading | undefined {
  const text = bare(message ?? "");
  for (const [pattern, read] of forms) {
    const groups = pattern.exec(text)?.slice(1);
    if (groups) return read(...groups.map((group) => group ?? ""));
  }
  return undefined;
}

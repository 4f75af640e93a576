export const ANNOTATION_PREFIX = "jobclock.dev/";

/** Written with the change that stops a workload, so that a dump, which has no notes, still shows who did it. */
export const ENFORCED_ANNOTATION = `${ANNOTATION_PREFIX}enforced`;

/** With a clock's name after it: written with each change to that deadline, and holds its original limit. */
export const PAUSED_ANNOTATION_PREFIX = `${ANNOTATION_PREFIX}paused.`;

export type Annotations = Record<string, string>;

/** Templates and YAML libraries write `True` as readily as `true`. */
export function flagIn(text: string | undefined): boolean | undefined {
  const word = text?.trim().toLowerCase();
  return word === "true" || word === "false" ? word === "true" : undefined;
}

const isWrittenByUs = (key: string) => key === ENFORCED_ANNOTATION || key.startsWith(PAUSED_ANNOTATION_PREFIX);

/** What people ask of jobclock among these labels or annotations. Undefined if they ask nothing. */
export function requestsIn(all: Annotations | undefined): Annotations | undefined {
  let requests: Annotations | undefined;
  for (const key in all) {
    if (!key.startsWith(ANNOTATION_PREFIX) || isWrittenByUs(key)) continue;
    requests ??= {};
    requests[key] = all[key] as string;
  }
  return requests;
}

type Fields = Record<string, string | number | undefined>;

/** The value of an annotation that jobclock writes, such as `original=20 written=81`. */
export const formatFields = (fields: Fields): string =>
  Object.entries(fields)
    .flatMap(([name, value]) => (value === undefined ? [] : `${name}=${value}`))
    .join(" ");

export const parseFields = (text: string): Record<string, string | undefined> =>
  Object.fromEntries(text.split(" ").map((field) => field.split("=", 2)));

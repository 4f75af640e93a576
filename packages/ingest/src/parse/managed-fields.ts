/** Where the items of `managedFields` lie in compact JSON. */
export interface Extent {
  start: number;
  end: number;
}

const KEY_START = '"managed';
// V8 finds a rare first letter much sooner.
const KEY_END = 'Fields":[';

/**
 * A third of a raw watch is `managedFields`, of which only the times are of use, and which is slow to parse. It holds no
 * other array, so it ends at the next bracket. With one inside a key, what is left without it is no JSON.
 */
export function managedFieldsIn(text: string): Extent | undefined {
  const at = text.indexOf(KEY_END);
  if (at < 0 || !text.endsWith(KEY_START, at)) return undefined;
  const end = text.indexOf("]", at);
  // A line that was cut short in there and runs on into the next record must not pass for one record.
  return end > 0 && !text.slice(at, end).includes('kind":"') ? { start: at + KEY_END.length, end } : undefined;
}

const TIME_KEY = 'time":"';

/** The newest time among the items, as an item of its own. Times in UTC sort as text. */
export function lastWriteIn(text: string, { start, end }: Extent): string {
  const items = text.slice(start, end);
  let newest = "";
  for (let at = items.indexOf(TIME_KEY); at >= 0; at = items.indexOf(TIME_KEY, at + 1)) {
    const time = items.slice(at + TIME_KEY.length, items.indexOf('"', at + TIME_KEY.length));
    if (time > newest) newest = time;
  }
  return `{"time":"${newest}"}`;
}

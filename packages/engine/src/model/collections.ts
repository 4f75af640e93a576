export function getOrAdd<Key, Value>(
  map: { get(key: Key): Value | undefined; set(key: Key, value: Value): unknown },
  key: Key,
  make: () => Value,
): Value {
  let value = map.get(key);
  if (value === undefined) {
    value = make();
    map.set(key, value);
  }
  return value;
}

/** A pure function that keeps its latest answers, up to `answersMax`. Callers share them, so none may change one. */
export function remembering<Key, Answer>(answersMax: number, answer: (key: Key) => Answer): (key: Key) => Answer {
  const answers = new Map<Key, Answer>();
  return (key) => {
    const known = answers.get(key);
    if (known !== undefined || answers.has(key)) return known as Answer;
    if (answers.size >= answersMax) answers.clear();
    const found = answer(key);
    answers.set(key, found);
    return found;
  };
}

/** Less those that the map lacks. */
export function valuesAt<Key, Value>(map: Map<Key, Value>, keys: Iterable<Key> = []): Value[] {
  const found: Value[] = [];
  for (const key of keys) {
    const value = map.get(key);
    if (value !== undefined) found.push(value);
  }
  return found;
}

export function sumOf<Item>(items: Iterable<Item>, amountOf: (item: Item) => number): number {
  let sum = 0;
  for (const item of items) sum += amountOf(item);
  return sum;
}

/** `items.sort`, which costs far more than finding that they are in order already, as most of ours are. */
export function sortBy<Item>(items: Item[], compare: (a: Item, b: Item) => number): Item[] {
  for (let index = 1; index < items.length; index++) {
    if (compare(items[index - 1] as Item, items[index] as Item) > 0) return items.sort(compare);
  }
  return items;
}

/** Orders text the same way in every locale. */
export const compareText = (a: string, b: string): number => (a < b ? -1 : a > b ? 1 : 0);

/** Deep equality of plain JSON, in which an undefined field is the same as an absent one. */
export function isSameJson(a: unknown, b: unknown): boolean {
  if (a === b) return true;
  if (typeof a !== "object" || typeof b !== "object" || a === null || b === null) return false;
  if (Array.isArray(a)) return Array.isArray(b) && a.length === b.length && a.every((x, n) => isSameJson(x, b[n]));
  const left = a as Record<string, unknown>;
  const right = b as Record<string, unknown>;
  for (const field in left) if (!isSameJson(left[field], right[field])) return false;
  for (const field in right) if (left[field] === undefined && right[field] !== undefined) return false;
  return true;
}

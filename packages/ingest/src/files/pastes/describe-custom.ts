import { adapterOf, type Shape } from "@jobclock/engine";
import type { Fields } from "../../fields.ts";
import { type Entry, entryAt, metadataOf, textAt } from "./outline.ts";

const METADATA: Shape = {
  uid: "string",
  resourceVersion: "string",
  creationTimestamp: "string",
  deletionTimestamp: "string",
  deletionGracePeriodSeconds: "number",
  ownerReferences: [{ apiVersion: "string", kind: "string", name: "string", uid: "string", controller: "boolean" }],
};

/** describe writes `apiVersion` as `API Version`. */
const plain = (label = "") => label.replace(/[ _-]/g, "").toLowerCase();

/** Nothing marks where one item of a list ends. The keys of each are sorted, so a key that is out of order starts the next. */
function itemsIn({ children }: Entry): Entry[] {
  const items: Entry[] = [];
  let lastKey: string | undefined;
  for (const child of children) {
    // As they were sorted: in camel case.
    const key = (child.key ?? "").replace(/^\S+/, (word) => word.toLowerCase()).replaceAll(" ", "");
    if (lastKey === undefined || key <= lastKey) items.push({ text: "", value: "", children: [] });
    items.at(-1)?.children.push(child);
    lastKey = key;
  }
  return items;
}

/** describe shows neither types nor the keys' own spelling, and the allow-list of the kind has both. */
function readAs(entry: Entry, shape: Shape): unknown {
  const { value, children } = entry;
  if (shape === "number") return Number(value || Number.NaN);
  if (shape === "boolean") return value === "true";
  if (typeof shape === "string") return value && value !== "<nil>" ? value : undefined;
  if (Array.isArray(shape)) {
    return (typeof shape[0] === "string" ? children : itemsIn(entry)).map((item) => readAs(item, shape[0]));
  }
  const fields = shape as Record<string, Shape>;
  const names = new Map(Object.keys(fields).map((name) => [plain(name), name]));
  const pairs = children.flatMap((child) => {
    const name = names.get(plain(child.key));
    const inner = fields[name ?? "*"];
    return inner && child.key ? [[name ?? child.key, readAs(child, inner)]] : [];
  });
  return Object.fromEntries(pairs);
}

/** An object of an operator's kind, of which describe prints every field. */
export function describedCustomObject(outline: Entry): Fields {
  const type = { apiVersion: textAt(outline, "API Version"), kind: textAt(outline, "Kind") ?? "" };
  const metadata = entryAt(outline, "Metadata");
  return {
    ...(readAs(outline, adapterOf(type)?.keep ?? {}) as Fields),
    ...type,
    metadata: { ...metadataOf(outline), ...(metadata && (readAs(metadata, METADATA) as Fields)) },
  };
}

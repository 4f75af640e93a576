import jsonPatch, { type Operation } from "fast-json-patch";
import { type Fields, fieldsOf, isFields, itemsOf } from "../../fields.ts";

/** The lists that we keep and that a strategic patch merges item by item. Container statuses are replaced whole. */
const MERGE_KEYS = new Map([
  ["conditions", "type"],
  ["containers", "name"],
  ["initContainers", "name"],
  ["schedulingGates", "name"],
  ["ownerReferences", "uid"],
]);

/**
 * An audit entry does not say which sort of patch it was. A strategic patch that a program made has directives.
 * Without them, merging is still right for the lists from which nobody removes items.
 */
const NEVER_SHRINK = new Set(["conditions", "containers", "initContainers"]);

function mergeList(base: unknown[], patch: unknown[], key: string, isBuiltIn: boolean): unknown[] {
  const changes = patch.filter(isFields);
  if (changes.some((change) => change.$patch === "replace")) return changes.filter((change) => !change.$patch);
  const merged = new Map(base.map((item) => [fieldsOf(item)[key], item]));
  for (const change of changes) {
    if (change.$patch === "delete") merged.delete(change[key]);
    else merged.set(change[key], merge(merged.get(change[key]), change, isBuiltIn));
  }
  return [...merged.values()];
}

/** A JSON merge patch (RFC 7386), with the lists and directives of Kubernetes' strategic one. */
function merge(base: unknown, patch: Fields, isBuiltIn: boolean): Fields {
  const merged = new Map(patch.$patch ? [] : Object.entries(fieldsOf(base)));
  for (const [name, change] of Object.entries(patch)) {
    if (name.startsWith("$")) continue;
    const [old, key] = [merged.get(name), MERGE_KEYS.get(name)];
    const isDirected = `$setElementOrder/${name}` in patch || itemsOf(change).some((item) => fieldsOf(item).$patch);
    if (change === null) merged.delete(name);
    else if (isFields(change)) merged.set(name, merge(old, change, isBuiltIn));
    else if (!Array.isArray(change) || !(isDirected || (isBuiltIn && NEVER_SHRINK.has(name)))) merged.set(name, change);
    else
      merged.set(
        name,
        key ? mergeList(itemsOf(old), change, key, isBuiltIn) : [...new Set([...itemsOf(old), ...change])],
      );
  }
  for (const [directive, values] of Object.entries(patch)) {
    const [action, name = ""] = directive.split("/");
    const [listed, key, list] = [itemsOf(values), MERGE_KEYS.get(name), merged.get(name)];
    if (action === "$retainKeys") for (const kept of merged.keys()) if (!listed.includes(kept)) merged.delete(kept);
    if (!Array.isArray(list)) continue;
    if (action === "$deleteFromPrimitiveList")
      merged.set(
        name,
        list.filter((item) => !listed.includes(item)),
      );
    if (action === "$setElementOrder" && key) {
      const places = new Map(listed.map((item, place) => [fieldsOf(item)[key], place]));
      const placeOf = (item: unknown) => places.get(fieldsOf(item)[key]) ?? places.size;
      merged.set(
        name,
        list.toSorted((a, b) => placeOf(a) - placeOf(b)),
      );
    }
  }
  return Object.fromEntries(merged);
}

function applyOperations(object: Fields, operations: unknown[]): Fields {
  const metadata = { labels: {}, annotations: {}, ...fieldsOf(object.metadata) };
  let patched: Fields = jsonPatch.deepClone({ spec: {}, status: {}, ...object, metadata });
  for (const operation of operations) {
    // A copy of a value into itself would double the object at each step, and no controller sends one.
    const { op, from, path } = fieldsOf(operation);
    if (op === "test" || (op === "copy" && String(path).startsWith(String(from)))) continue;
    try {
      patched = fieldsOf(jsonPatch.applyOperation(patched, operation as Operation, true).newDocument);
    } catch {
      // The server accepted it, so it is about a field that slimming has dropped.
    }
  }
  return patched;
}

/** Applies a strategic-merge, merge, apply or JSON patch to a slim object. */
export function applyPatch(object: Fields, patch: unknown): Fields {
  if (Array.isArray(patch)) return applyOperations(object, patch);
  return merge(object, fieldsOf(patch), /^(v1|batch\/.*|apps\/.*)$/.test(String(object.apiVersion)));
}

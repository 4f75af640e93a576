import { CORE_SCHEMA, loadAll, mergeTag, YAMLException } from "js-yaml";
import { Damage, TOO_DEEP } from "../damage.ts";
import { NESTING_MAX } from "../limits.ts";
import { checkExtent } from "../nesting.ts";

// The core schema leaves timestamps as the text that they are in JSON.
const OPTIONS = { schema: CORE_SCHEMA.withTags(mergeTag), maxDepth: NESTING_MAX };

export function parseYaml(text: string): unknown[] {
  try {
    const documents = loadAll(text, OPTIONS).filter((document) => document !== null);
    if (text.includes("&")) for (const document of documents) checkExtent(document, text.length);
    return documents;
  } catch (error) {
    if (!(error instanceof YAMLException)) throw error;
    const message = error.reason.includes("maxDepth")
      ? TOO_DEEP
      : `not valid YAML: ${error.reason.replace(/ *["!].*/s, "")}`;
    throw new Damage(message, error.mark?.line);
  }
}

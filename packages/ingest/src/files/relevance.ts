import { KINDS } from "@jobclock/engine";
import { slim } from "../redact/slim.ts";

const KIND = /(?:^|[\s{,])["']?kind["']?\s*:\s*["']?(?!List\b)([A-Z]\w*)/;
const API_VERSION = /apiVersion["']?\s*:\s*["']?([\w./-]+)/g;
/** An Event names another kind before its own, and an audit entry or a watch event may be about any. */
const ANY_KIND = /\b(involvedObject|regarding|auditID|AuditId|protoPayload)\b|"(ADDED|MODIFIED|DELETED|LISTED)"/;
const RESOURCES = ["pod", "event", "node", "audit", ...KINDS.map(({ kind }) => kind.toLowerCase())];
const NAMED_FOR_US = new RegExp(`(^|[^a-z])(${RESOURCES.join("|")})s?([^a-z]|$)`, "i");

/**
 * Whether a text that cannot be parsed is about a kind that we read. Undefined if it names no kind.
 * kubectl writes an object's own kind before any that it refers to.
 */
export function isOfKindThatWeRead(text: string): boolean | undefined {
  if (ANY_KIND.test(text)) return true;
  const found = KIND.exec(text);
  if (!found?.[1]) return undefined;
  const kind = found[1].replace(/List$/, "");
  const versions = [...text.slice(0, found.index + 200).matchAll(API_VERSION)];
  const apiVersion = (versions.findLast(({ index }) => index < found.index) ?? versions[0])?.[1];
  return apiVersion ? slim({ apiVersion, kind, metadata: { name: kind } }) !== undefined : NAMED_FOR_US.test(kind);
}

/** Bundles name a file, or its folder, after the resource in it. */
export const isNamedForKindThatWeRead = (path: string): boolean =>
  NAMED_FOR_US.test(
    path
      .split(/[/\\:]/)
      .slice(-2)
      .join("/"),
  );

/** Of a file that cannot even be unpacked, only the name tells. */
export const mayHoldObjects = (path: string): boolean =>
  isNamedForKindThatWeRead(path) || /(watch|dump|\.jsonl|\.tar|\.tgz|\.zip)[^/\\:]*$/i.test(path);

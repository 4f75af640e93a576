import { adapterOf, getOrAdd, isAccelerator, isProxy, type LogRecord, type Note } from "@jobclock/engine";
import { LABEL_MAPS, MAPS, QUANTITIES } from "./field-roles.ts";
import { ADAPTER_KEYS, isReadKey } from "./read-keys.ts";
import { VOCABULARY } from "./vocabulary.ts";

const UUID = /[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}/;
const INSTANT = /\d{4}-\d\d-\d\d[T ]\d\d:\d\d:\d\d(?:\.\d+)?Z?/;
const KEPT_PIECE = new RegExp(`^(?:${UUID.source}|${INSTANT.source})$`);
const PIECE = new RegExp(`${UUID.source}|${INSTANT.source}|[\\p{L}\\p{N}\\p{M}\\p{S}./-]+`, "gu");
/** An IPv4 address, also as cloud providers spell it in a node's name, or else a word. */
const WORD = /(?<!\d)\d{1,3}(?:[.-]\d{1,3}){3}(?!\d)|[\p{L}\p{N}\p{M}\p{So}]+/gu;
const LABEL_PIECE = new RegExp(`${UUID.source}|${WORD.source}`, "gu");
/** A count, an index, a quantity or a duration. A longer number may be an account's. */
const AMOUNT = /^(\d{1,5}([KMGTP]|k)?|\d+[KMGTP]i|(\d{1,6}(ms|[dhms]))+)$/;
/** What jobclock writes beside a paused deadline: limits and times. */
const PAUSE_RECORD = /^original=[\d.]+(?: (?:written|waited|at|edited|since|undone)=[\d.:TZ-]+)+$/;
/** Names are in lower case, so a field that holds one capitalised word holds a kind, a phase or a reason. */
const CONSTANT = /^[A-Z][A-Za-z]*$/;
/** Fields that hold no name, though a long number or an API group would pass for one. */
const NAMELESS = new Set(["groupKind", "resourceVersion"]);
/** The engine tells by these whether a workload's pods run in this cluster. */
const PUBLIC_MANAGER =
  /^(?:[a-z]+\.)*(?:kubernetes\.io|k8s\.io|x-k8s\.io|kubeflow\.org|ray\.io|codeflare\.dev|tekton\.dev)\/[a-z-]+$/;
/** Fields in which users may write capitals too. */
const FREE_TEXT = new Set(["labels", "annotations", "nodeSelector", "values", "key", "message", "name", "words"]);
/** They are matched against labels, so they get the same stand-ins. */
const LABEL_VALUES = new Set(["values", "value"]);
const QUANTITY = /^\d+(\.\d+)?([KMGTPE]i?|[mk])?$/;
const NUMBER_STAND_IN_MIN = 9_000_000;
const SYLLABLES = [..."bdfgklmnprstvz"].flatMap((consonant) => [..."aeiou"].map((vowel) => consonant + vowel));

const isHarmless = (word: string): boolean =>
  AMOUNT.test(word) ||
  VOCABULARY.has(word.toLowerCase()) ||
  word.split(/(?<=[a-z])(?=[A-Z])/).every((part) => VOCABULARY.has(part.toLowerCase()));

/** Five letters while they last, since the engine knows a pod's random suffix by its length. */
function pseudonym(ordinal: number): string {
  const { length } = SYLLABLES;
  // A stride with no factor in common with the count makes neighbours look unlike each other.
  const scattered = (ordinal * 1237 + 411) % length ** 2;
  const round = Math.floor(ordinal / length ** 2);
  return `${SYLLABLES[scattered % length]}${SYLLABLES[Math.floor(scattered / length)]}${"qjwzcfhkv"[round] ?? `x${round}`}`;
}

/**
 * Replaces every word that is not known to be harmless, so that images, secrets' names and taints go as well as the
 * names of objects. Word by word, which keeps a pod's name a continuation of its Job's.
 */
export class Anonymizer {
  readonly #pseudonyms = new Map<string, string>();

  record(record: LogRecord): LogRecord {
    const cluster = this.text(record.cluster);
    if (record.type === "NOTE") {
      const { note } = record;
      const words = "words" in note && note.words !== undefined ? { words: this.text(note.words) } : {};
      // The topic of a notice about a part's deadline has that part's name.
      const episode = "episode" in note ? { episode: this.text(note.episode), topic: this.#topic(note.topic) } : {};
      const [namespace, uid] = [this.text(record.namespace), this.text(record.uid)];
      return { ...record, cluster, namespace, uid, note: { ...note, ...words, ...episode } as Note };
    }
    return { ...(this.#value(record, "", false) as LogRecord), cluster };
  }

  text(text: string): string {
    return text.replace(PIECE, (piece) => {
      const bare = piece.replace(/\.$/, "");
      if (KEPT_PIECE.test(piece) || isProxy(bare) || isAccelerator(bare)) return piece;
      return piece.replace(WORD, (word) => (isHarmless(word) ? word : this.#standIn(word)));
    });
  }

  #topic(topic: string): string {
    return topic.replace(/ of .*/, (part) => this.text(part));
  }

  #standIn(word: string): string {
    // A number stays one, since Argo ties a step to its pod by the hash that ends both names.
    const make = /^\d+$/.test(word) ? (ordinal: number) => String(NUMBER_STAND_IN_MIN + ordinal) : pseudonym;
    return getOrAdd(this.#pseudonyms, word, () => make(this.#pseudonyms.size));
  }

  /** In a label, a number or a UUID can be a cost centre's, a ticket's or a customer's. */
  #labelValue(value: string): string {
    return value.replace(LABEL_PIECE, (piece) => (/\d/.test(piece) ? this.#standIn(piece) : this.text(piece)));
  }

  #key(key: string): string {
    return ADAPTER_KEYS.has(key) ? key : this.text(key);
  }

  #value(value: unknown, field: string, isFree: boolean): unknown {
    if (typeof value === "string") {
      if (NAMELESS.has(field) || (!isFree && CONSTANT.test(value))) return value;
      if (PAUSE_RECORD.test(value)) return value;
      if (QUANTITIES.has(field) && QUANTITY.test(value)) return value;
      if (LABEL_VALUES.has(field)) return this.#labelValue(value);
      if (field === "managedBy" && PUBLIC_MANAGER.test(value)) return value;
      return this.text(value);
    }
    // A claim's `requests` are a list, and a container's a map.
    if (Array.isArray(value)) return value.map((item) => this.#value(item, MAPS.has(field) ? "" : field, isFree));
    if (typeof value !== "object" || value === null) return value;

    const entries = Object.entries(value).map(([key, inner]) => {
      if (LABEL_MAPS.has(field) && !isReadKey(key) && typeof inner === "string") {
        return [this.text(key), this.#labelValue(inner)];
      }
      if (MAPS.has(field)) return [this.#key(key), this.#value(inner, QUANTITIES.has(field) ? "*" : "", isFree)];
      const isNodeName = key === "values" && (value as { key?: string }).key === "metadata.name";
      return [key, this.#value(inner, isNodeName ? "name" : key, FREE_TEXT.has(key))];
    });
    const { apiVersion, kind } = value as { apiVersion?: string; kind?: string };
    if (MAPS.has(field) || typeof kind !== "string") return Object.fromEntries(entries);
    // An operator that jobclock does not know may be the company's own.
    const isPublic =
      !apiVersion?.includes("/") || /^(apps|batch)\//.test(apiVersion) || adapterOf({ apiVersion, kind });
    return { ...Object.fromEntries(entries), ...(isPublic ? { apiVersion } : { kind: this.text(kind) }) };
  }
}

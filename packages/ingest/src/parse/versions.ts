import type { KubeObject } from "@jobclock/engine";
import { type Fields, fieldsOf } from "../fields.ts";
import { slim } from "../redact/slim.ts";
import { type Extent, lastWriteIn, managedFieldsIn } from "./managed-fields.ts";

/** A parser remembers the latest specs of a watch, up to twice this much: those of some 3,000 pods. */
const SPECS_REMEMBERED_BYTES_MAX = 2 * 2 ** 20;

/** The spec of an object's last version. */
interface Spec {
  text: string;
  apiVersion: unknown;
  kind: unknown;
  slim: unknown;
}

/** Stands where the spec was taken out. No input has it, so where it turns up after parsing is where the spec lay. */
const HOLE = Math.ceil(Math.random() * 2 ** 52);
const SLIM_SPEC = Symbol("slim spec");

type Raw = Fields & { [SLIM_SPEC]?: unknown };

const SPEC = '},"spec":{';
const UID = 'uid":"';
const UID_LENGTH = 36;

/** `slim`, for an object that may have come from a `VersionParser`. */
export function slimVersion(raw: Raw): KubeObject | undefined {
  const object = slim(raw);
  if (object && raw[SLIM_SPEC]) object.spec = raw[SLIM_SPEC];
  return object;
}

/** A slice keeps all of the text that it was cut from alive. Joining it to another makes V8 copy it. */
const detached = (slice: string) => ` ${slice}`.slice(1);

/**
 * Parses the lines of a watch, but neither parses nor slims a spec that repeats the object's previous version byte for byte.
 * Where the spec lies is only guessed, by searching. The guess is proved when the spec parses alone, and the rest parses
 * with a hole at the right path.
 */
export class VersionParser {
  #recent = new Map<string, Spec>();
  #older = new Map<string, Spec>();
  #recentBytes = 0;
  readonly #keepsLastWrite: boolean;

  /** `managedFields` is left unparsed. With `keepsLastWrite`, the newest time in it stays as its one entry. */
  constructor({ keepsLastWrite = false } = {}) {
    this.#keepsLastWrite = keepsLastWrite;
  }

  /** Any JSON. An object in the result is to be slimmed by `slimVersion`. */
  parse(text: string): unknown {
    return this.#parseQuickly(text) ?? JSON.parse(text);
  }

  /** Undefined where no shortcut is certain. */
  #parseQuickly(text: string): unknown {
    const managed = managedFieldsIn(text);
    if (!managed) return undefined;
    const head = text.slice(0, managed.start) + (this.#keepsLastWrite ? lastWriteIn(text, managed) : "");
    try {
      return this.#parseAroundSpec(text, head, managed) ?? JSON.parse(head + text.slice(managed.end));
    } catch {
      return undefined;
    }
  }

  /** Undefined if the line is laid out otherwise. Throws if a guess was wrong. */
  #parseAroundSpec(text: string, head: string, managed: Extent): unknown {
    const isWatchEvent = text.startsWith('{"t');
    const isEvent = text.startsWith(']},"involvedObject"', managed.end);
    const metadataEnd = isWatchEvent && !isEvent ? text.indexOf(SPEC, managed.end) : -1;
    if (metadataEnd < 0) return undefined;

    // Built-in kinds end their metadata with managedFields. Custom ones sort its keys, which puts the UID last.
    const uidAt = metadataEnd > managed.end + 1 ? metadataEnd - UID_LENGTH - 1 : text.indexOf(UID) + UID.length;
    const uid = text.slice(uidAt, uidAt + UID_LENGTH);
    const known = this.#recent.get(uid) ?? this.#older.get(uid);
    const start = metadataEnd + SPEC.length - 1;
    const isSame = known !== undefined && text.slice(start, start + known.text.length) === known.text;
    const end = isSame ? start + known.text.length : text.indexOf('},"status":{', start) + 1 || text.lastIndexOf("}}");

    const line = JSON.parse(`${head}${text.slice(managed.end, start)}${HOLE} ${text.slice(end)}`);
    const object: Raw = fieldsOf(line.object);
    const { apiVersion, kind } = object;
    if (object.spec !== HOLE || !apiVersion || !kind) return undefined;
    const isReused = isSame && known.kind === kind && known.apiVersion === apiVersion;
    const spec = isReused ? known : specOf(text.slice(start, end), object);
    if (!isReused || !this.#recent.has(uid)) this.#remember(uid, spec);
    object.spec = {};
    object[SLIM_SPEC] = spec.slim;
    return line;
  }

  /** An object that is not seen for two generations is forgotten. */
  #remember(uid: string, spec: Spec): void {
    this.#recentBytes += spec.text.length + UID_LENGTH;
    if (this.#recentBytes > SPECS_REMEMBERED_BYTES_MAX) {
      this.#older = this.#recent;
      this.#recent = new Map();
      this.#recentBytes = 0;
    }
    this.#recent.set(detached(uid), spec);
  }
}

function specOf(text: string, { apiVersion, kind }: Fields): Spec {
  const alone = slim({ apiVersion, kind, metadata: { name: "" }, spec: JSON.parse(text) });
  return { text: detached(text), apiVersion, kind, slim: alone?.spec };
}

import * as A from "fp-ts/lib/Array.js";
import * as E from "fp-ts/lib/Either.js";
import { pipe } from "fp-ts/lib/function.js";
import { ANNOTATION_PREFIX, type Annotations, flagIn, requestsIn } from "../model/annotations.ts";
import { parseDuration } from "../model/duration.ts";
import { isInferred, type WorkloadFacts } from "../model/facts.ts";
import type { Declared } from "../model/ledger.ts";
import { type AnnotationSource, inheritedBy } from "./inherited.ts";
import type { Tree } from "./tree.ts";

const QUOTED_CHARS_MAX = 40;

type Settings = Omit<Declared, "malformed">;

const parseLimit = (text: string) =>
  pipe(
    parseDuration(text),
    E.filterOrElse(
      (seconds) => seconds > 0,
      () => "a limit must be above zero",
    ),
  );

const parseFlag = (text: string) => E.fromNullable('write "true" or "false"')(flagIn(text));

const into =
  <Field extends keyof Settings>(field: Field, parse: (text: string) => E.Either<string, Settings[Field]>) =>
  (text: string): E.Either<string, Settings> =>
    pipe(parse(text.trim()), E.bindTo(field)) as E.Either<string, Settings>;

const DECODERS = new Map(
  Object.entries({
    timeout: into("timeoutSeconds", parseLimit),
    "max-wait": into("maxWaitSeconds", parseLimit),
    grace: into("graceSeconds", parseDuration),
    "checkpoint-every": into("checkpointEverySeconds", parseLimit),
    gang: into("gang", parseFlag),
    "pause-deadline": into("pausesDeadline", parseFlag),
    "run-once": into("runOnce", parseFlag),
  }).map(([name, decode]) => [ANNOTATION_PREFIX + name, decode]),
);

const NAMES = [...DECODERS.keys()].map((key) => key.slice(ANNOTATION_PREFIX.length)).join(", ");

/** The limits that can stop a workload. */
const LIMITS = ["timeoutSeconds", "maxWaitSeconds"] as const;

/** Every setting that can be read, and a sentence about each that cannot. */
function decode(annotations: Annotations, from?: AnnotationSource["from"]): { settings: Settings; errors: string[] } {
  const where = from ? ` on ${from.kind} ${from.name}` : "";
  const { left: errors, right } = pipe(
    Object.entries(annotations),
    A.partitionMap(([key, text]) =>
      pipe(
        DECODERS.get(key),
        E.fromNullable(`jobclock knows no such name, only ${NAMES}`),
        E.flatMap((decoder) => decoder(text)),
        E.mapLeft(
          (fix) => `The annotation ${key}${where} is ${JSON.stringify(text.slice(0, QUOTED_CHARS_MAX))}: ${fix}.`,
        ),
      ),
    ),
  );
  const settings: Settings = Object.assign({}, ...right);
  // Whoever wrote something unreadable there more likely meant to opt out than in.
  if (`${ANNOTATION_PREFIX}pause-deadline` in annotations) settings.pausesDeadline ??= false;
  if (!from || settings.runOnce === undefined) return { settings, errors };
  const misplaced = `The annotation ${ANNOTATION_PREFIX}run-once has no effect${where}: put it on the StatefulSet.`;
  return { settings: { ...settings, runOnce: undefined }, errors: [...errors, misplaced] };
}

/**
 * An inherited limit binds only a workload that was created under it. Loosening or removing it frees that workload
 * too, and tightening it does not reach back.
 */
function bindingLimit({ sinceCreation }: AnnotationSource, field: (typeof LIMITS)[number]): number | undefined {
  const limits = sinceCreation.map((annotations) => decode(annotations).settings[field] ?? Infinity);
  const loosest = limits.reduce((a, b) => Math.max(a, b), 0);
  return loosest > 0 && loosest < Infinity ? loosest : undefined;
}

function inherit(source: AnnotationSource, nearer: Declared): Declared {
  const { settings, errors } = decode(source.current, source.from);
  const declared = { ...settings, ...nearer, malformed: [...nearer.malformed, ...errors] };
  for (const field of LIMITS) {
    if (nearer[field] !== undefined) continue;
    declared[field] = bindingLimit(source, field);
    if (declared[field] !== undefined) declared.inherited = { ...declared.inherited, [field]: source.from };
  }
  return declared;
}

/** Some operators copy a workload's annotations down to its parts, so only those that it lacks are out of place. */
function misplacedIn({ root, owners, pods }: Tree, own: Annotations): string[] {
  // Of an owner that was never seen, nobody knows what it has.
  if (isInferred(root.facts)) return [];
  const places = new Map<string, string>();
  for (const key in requestsIn(root.facts.head?.labels)) places.set(key, "as a label");
  for (const { facts } of [...owners, ...pods]) {
    if (facts === root.facts) continue;
    for (const key in requestsIn(facts.head?.annotations)) {
      if (!(key in own) && !places.has(key)) places.set(key, `on a ${facts.kind} or in its template`);
    }
  }
  return [...places].map(
    ([key, place]) => `${key} has no effect ${place}: make it an annotation of the ${root.facts.kind}.`,
  );
}

/** What a workload asks for: by its own annotations and fields, else by its CronJob's, else by its Namespace's. */
export function declaredBy(tree: Tree, facts: WorkloadFacts, atMs: number): Declared {
  const { root } = tree;
  const annotations = requestsIn(root.facts.head?.annotations) ?? {};
  const { settings, errors } = decode(annotations);
  const { graceSeconds } = root.snapshot;
  const own: Declared = {
    ...(graceSeconds === undefined ? settings : { graceSeconds, ...settings }),
    malformed: [...errors, ...misplacedIn(tree, annotations)],
  };
  return inheritedBy(root, facts, atMs).reduce((nearer, source) => inherit(source, nearer), own);
}

import { adapterOf, formatDuration } from "@jobclock/engine";
import { shellWord } from "../audit/capture.ts";
import type { History } from "./histories.ts";

export interface Patch {
  /** A JSON merge patch: of the owner if there is a `command`, and else of each run's manifest. */
  merge: object;
  /** Safe to paste into a shell. */
  command: string | null;
}

/** Where an owner keeps the manifest of its runs. */
const TEMPLATE_PATHS = new Map([["CronJob", ["spec", "jobTemplate"]]]);

const DEFAULT_CLOCK = "activeDeadlineSeconds";

const nested = (path: readonly string[], value: unknown): object =>
  path.reduceRight((inner, field) => ({ [field]: inner }), value) as object;

/** What the adapter of the runs' kind says of raising this clock on a live object. */
const meansOf = ({ latest }: History) => adapterOf(latest)?.controls?.deadlines?.[latest.clock || DEFAULT_CLOCK];

export const canBePaused = (history: History): boolean => typeof meansOf(history) === "object";

const FAIR_PATH = ["metadata", "annotations", "jobclock.dev/timeout"];

function editOf(history: History, seconds: number): [path: readonly string[], value: unknown] | undefined {
  if (history.latest.clock === "fair") return [FAIR_PATH, formatDuration(seconds)];
  const means = meansOf(history);
  return typeof means === "object" ? [means.path, seconds * means.unitsPerSecond] : undefined;
}

/** Undefined where jobclock does not know the field. */
export function patchFor(history: History, seconds: number): Patch | undefined {
  const [path, value] = editOf(history, seconds) ?? [];
  if (!path) return undefined;
  const { kind, name, namespace, groupedBy } = history;
  const template = groupedBy === "owner" ? TEMPLATE_PATHS.get(kind) : undefined;
  const merge = nested([...(template ?? []), ...path], value);
  const target = `${kind.toLowerCase()} ${shellWord(name, "NAME")} -n ${shellWord(namespace, "NAMESPACE")}`;
  return { merge, command: template ? `kubectl patch ${target} --type merge -p '${JSON.stringify(merge)}'` : null };
}

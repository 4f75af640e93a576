import { sumOf } from "@jobclock/engine";
import type { Deadline, Summary } from "./summary.ts";

/** The limit that killed it, else the tightest on the whole run, else that on each pod. One on a phase is no timeout. */
export function timeoutOf({ deadlines, kill }: Summary): Deadline | undefined {
  if (!deadlines) return undefined;
  const whole = deadlines.filter(({ clock, partial }) => !partial && clock !== "max-wait");
  const onPods = deadlines.filter(({ clock }) => clock === "pod.activeDeadlineSeconds");
  const limits = [...whole.sort((a, b) => a.limitSeconds - b.limitSeconds), ...onPods];
  return limits.find(({ clock }) => clock === kill?.clock) ?? limits[0];
}

/** What a native deadline would have charged a workload that had none: it starts afresh on each resume. */
export function secondsSinceResume({ spans }: Summary): number {
  const heldAt = spans.findLastIndex(([state]) => state === "queued" || state === "suspended");
  return sumOf(spans.slice(heldAt + 1), ([, seconds]) => seconds);
}

/** Bounds on the time before it first ran, less suspensions. `atMost` is absent if it is not known to have run. */
export function secondsToStart({ spans }: Summary): { atLeast: number; atMost?: number } {
  let seconds = 0;
  let atLeast: number | undefined;
  for (const [state, spanSeconds] of spans) {
    if (state === "running") return { atLeast: atLeast ?? seconds, atMost: seconds };
    if (state === "unknown") atLeast ??= seconds;
    if (state !== "suspended") seconds += spanSeconds;
  }
  return { atLeast: atLeast ?? seconds };
}

/** What a controller or a pipeline appends to a name, to make each run's differ. */
const GENERATED_SUFFIX = new RegExp(
  `[-.](${[
    "[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}",
    // A counter, a timestamp, or a part of a date.
    "\\d+(t\\d+z?)?",
    // The alphabet of generateName has no vowels.
    "[bcdfghjklmnpqrstvwxz2456789]{5}",
    // A commit or a hash.
    "(?=[a-f]*\\d)[0-9a-f]{7,40}",
    // Digits that are scattered among letters, unlike those of resnet50 or 70b.
    "(?=[a-z0-9]{5,12}$)[a-z]*\\d+[a-z]+\\d[a-z0-9]*",
  ].join("|")})$`,
);

/** A name without its generated suffixes. */
export function stemOf(name: string): string {
  const stem = name.replace(GENERATED_SUFFIX, "");
  return stem && stem !== name ? stemOf(stem) : name;
}

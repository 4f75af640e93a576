import type { WorkloadFacts } from "../model/facts.ts";
import type { Clock, Outcome } from "../model/ledger.ts";
import { SKEW_MS_MAX } from "../model/limits.ts";
import { type Ending, endingOf } from "./ending.ts";
import { enforcementIn } from "./enforced.ts";
import { isWrittenBy, nameOfPartClock } from "./native-clocks.ts";
import { hasExpired, POD_DEADLINE } from "./pod-deadline.ts";
import type { PodLife } from "./pods/pod-life.ts";
import type { WorkloadView } from "./view.ts";

const lastAttemptsOf = ({ slots }: WorkloadView): PodLife[] => slots.flatMap(({ attempts }) => attempts.at(-1) ?? []);

/** It failed after its deadline, but a step had failed before that, and the deadline cut none short. */
function failedBeforeDeadline(view: WorkloadView, clock: Clock | undefined): boolean {
  const dueAtMs = (clock?.expiresAtMs ?? Infinity) - SKEW_MS_MAX;
  const unsuccessful = lastAttemptsOf(view).filter((pod) => !pod.ending?.succeeded && pod.createdAtMs < dueAtMs);
  return unsuccessful.length > 0 && unsuccessful.every(({ ending }) => (ending?.atMs ?? Infinity) < dueAtMs);
}

/** The deadline of a pod or of a part, if that is what ended the last attempt to fail. */
function killerBeneath(view: WorkloadView, clocks: Clock[], endedAtMs: number): string | undefined {
  const { owners, newestMs } = view.tree;
  const ofPods = lastAttemptsOf(view).flatMap((pod) => {
    const { succeeded, deleted, atMs } = pod.ending ?? { succeeded: true };
    return succeeded || deleted
      ? []
      : { atMs: atMs ?? endedAtMs, killedBy: hasExpired(pod) ? POD_DEADLINE : undefined };
  });
  const ofParts = owners.slice(1).flatMap((part) => {
    const ending = endingOf(part, newestMs);
    const name = ending?.outcome.killedBy;
    if (!ending || !name) return [];
    // An operator can hand its own limit down to a part.
    const shown = [nameOfPartClock(name, part), name].find((candidate) =>
      clocks.some((clock) => clock.name === candidate),
    );
    return { atMs: ending.atMs + SKEW_MS_MAX, killedBy: shown };
  });
  const failures = [...ofParts, ...ofPods].filter(({ atMs }) => atMs <= endedAtMs + 2 * SKEW_MS_MAX);
  return failures.sort((a, b) => b.atMs - a.atMs)[0]?.killedBy;
}

function killerOf(view: WorkloadView, facts: WorkloadFacts, ending: Ending, clocks: Clock[]): string | undefined {
  const { killedBy, result } = ending.outcome;
  const note = enforcementIn(facts);
  if (killedBy && view.tree.root.snapshot.deadlines?.some((deadline) => isWrittenBy(note, deadline)))
    return note?.clock;
  const isRefuted =
    ending.killedByGuess &&
    failedBeforeDeadline(
      view,
      clocks.find(({ name }) => name === killedBy),
    );
  if (killedBy && !isRefuted) return killedBy;
  return result === "failed" ? killerBeneath(view, clocks, ending.atMs) : undefined;
}

/** The outcome, with the clock that really brought it about. */
export function outcomeOf(view: WorkloadView, facts: WorkloadFacts, ending: Ending, clocks: Clock[]): Outcome {
  const killedBy = killerOf(view, facts, ending, clocks);
  return killedBy === ending.outcome.killedBy ? ending.outcome : { ...ending.outcome, killedBy };
}

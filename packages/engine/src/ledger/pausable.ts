import type { RaisableDeadline } from "../kinds/controls/means.ts";
import { BUILT_IN_KINDS } from "../kinds/table.ts";
import type { WorkloadFacts } from "../model/facts.ts";
import type { Clock, Ledger } from "../model/ledger.ts";
import { UNDONE_RAISES_MAX } from "../model/limits.ts";
import type { Typed } from "../model/record.ts";
import { withTimeGivenBack } from "./given-back.ts";
import { isHandedDown, partClocksOf } from "./native-clocks.ts";
import { viewOf } from "./view.ts";

/** The field that holds a native clock's limit, or the reason why it cannot be raised. */
export function deadlineFieldOf(
  ledger: Ledger,
  { name, part }: Clock,
  kinds = BUILT_IN_KINDS,
): RaisableDeadline | string {
  const fieldOn = (typed: Typed | undefined) =>
    typed && kinds.adapterOf(typed)?.controls?.deadlines?.[part?.clock ?? name];
  return (
    (part ? fieldOn(part) : (fieldOn(ledger) ?? fieldOn(ledger.admission))) ?? "it cannot be raised on a live object"
  );
}

/** Why a native clock cannot be paused, as a clause that follows "because". Undefined if it can be. */
export function pauseObstacleOf(ledger: Ledger, clock: Clock, kinds = BUILT_IN_KINDS): string | undefined {
  const field = deadlineFieldOf(ledger, clock, kinds);
  if (typeof field === "string") return field;
  if (ledger.declared.pausesDeadline === false) return "jobclock.dev/pause-deadline opts it out";
  if (clock.shortened) return "someone has set it below its original limit";
  const isFought = (clock.pause?.undone ?? 0) > UNDONE_RAISES_MAX;
  return isFought ? "something keeps putting the old value back, as a GitOps tool does" : undefined;
}

/** A ledger shows one clock for all of a workload's parts, but each part's deadline has to be raised by itself. */
export function withEveryPartClock(ledger: Ledger, facts: WorkloadFacts, kinds = BUILT_IN_KINDS): Ledger {
  const hasDeadline = ({ history }: WorkloadFacts["objects"][number]) =>
    history.some(({ snapshot }) => "deadlines" in snapshot && snapshot.deadlines?.length);
  if (ledger.state === "ended" || !facts.objects.slice(1).some(hasDeadline)) return ledger;
  const view = viewOf(facts, ledger.drawnToMs, kinds);
  const own = ledger.clocks.filter(({ part }) => !part);
  // Raising a part's copy of a limit that the workload itself keeps would save nothing.
  const fixed = own.filter((clock) => typeof deadlineFieldOf(ledger, clock, kinds) === "string");
  const ofParts = partClocksOf(view, facts).filter((clock) => !isHandedDown(clock, fixed));
  return { ...ledger, clocks: [...own, ...withTimeGivenBack(ofParts, view, facts, ledger.intervals)] };
}

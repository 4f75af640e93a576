// Files do not say when they stop telling of an object, as a recorder's ticks do. These rules notice that they have.

import type { Gap, PodFacts, WorkloadFacts } from "../model/facts.ts";
import { isInferred, type ObjectFacts } from "../model/facts.ts";
import { FIRST_LIST_MS_MAX, KILL_DELAY_MS_MAX, SILENCE_MS_MAX } from "../model/limits.ts";
import { ACTIVE_DEADLINE, heldStateOf } from "../model/status.ts";
import { earliest, latest, newestIn } from "../model/time.ts";
import type { Member, Owner, Tree } from "./tree.ts";

/** A later version than its first shows it over or on hold, so its pods were stopped. */
const hasStoppedPods = (owner: Owner | undefined): boolean =>
  owner !== undefined &&
  ((owner.facts.history.length > 1 &&
    Boolean(owner.snapshot.outcome ?? (heldStateOf(owner.snapshot) && !owner.adapter?.holdSparesPods))) ||
    hasStoppedPods(owner.parent));

/**
 * For a pod whose end was not seen: its last evidence, if the input goes on without it. That is so for a pod in an
 * earlier dump that a later one lacks, and for one that went while a watch was broken.
 */
export function lastSeenAtMs(pod: Member<PodFacts>, facts: WorkloadFacts): number | undefined {
  const { history } = pod.facts;
  if (facts.vouchedToMs !== undefined || !hasStoppedPods(pod.parent)) return undefined;
  const seenAtMs = newestIn(history) ?? pod.createdAtMs;
  // Some operators let pods outlive the job. Several versions of such a pod are more likely a watch than dumps.
  const isFromDump = history.at(-1)?.listed && (history.length === 1 || pod.parent?.facts.apiVersion === "batch/v1");
  return isFromDump
    ? seenAtMs
    : earliest(facts.gaps.flatMap(({ fromMs, toMs }) => (toMs > seenAtMs ? Math.max(fromMs, seenAtMs) : [])));
}

/** For a workload whose end was not seen: the time after its deadline, if the input is silent about it from then on. */
export function pastDeadline({ root, newestMs }: Tree, facts: WorkloadFacts, atMs: number): Gap[] {
  const { deadlines } = root.snapshot;
  const { startMs, limitSeconds = 0 } =
    deadlines?.find(({ name, unchecked }) => name === ACTIVE_DEADLINE && !unchecked) ?? {};
  if (facts.vouchedToMs !== undefined || startMs === undefined || heldStateOf(root.snapshot)) return [];
  const fromMs = startMs + limitSeconds * 1000;
  if (atMs <= fromMs + KILL_DELAY_MS_MAX || newestMs() > fromMs) return [];
  return [{ fromMs, toMs: Infinity, reason: "its deadline has passed, and the input does not show what happened" }];
}

/** A dump shows a state up to the newest time in it, or up to an instant that the user vouches for. */
export function afterDump(tree: Tree, facts: WorkloadFacts, atMs: number): Gap[] {
  const seen = facts.objects.filter((object) => !isInferred(object));
  const isDumped = ({ history }: ObjectFacts) => history.every((run) => run.listed && run.firstSeenMs === undefined);
  if (!seen.length || !seen.every(isDumped)) return [];
  const dumpedAtMs = facts.objects.map(({ notes }) => notes?.dump?.atMs);
  const fromMs = latest([tree.newestMs(), facts.dumpStandsToMs, ...dumpedAtMs]) ?? atMs;
  // The files of one capture are written one after another.
  if (atMs <= fromMs + SILENCE_MS_MAX) return [];
  return [{ fromMs, toMs: Infinity, reason: "the dump that shows it has no later time" }];
}

/** Files brought it into a recorded log, and the recorder never saw it. So the ticks do not vouch for it. */
export function isUnrecorded({ objects, vouchedFromMs }: Pick<WorkloadFacts, "objects" | "vouchedFromMs">): boolean {
  if (vouchedFromMs === undefined) return false;
  const isRecorded = ({ lastSeenMs = 0 }) => lastSeenMs >= vouchedFromMs - FIRST_LIST_MS_MAX;
  return !objects.some(({ history }) => history.some(isRecorded)) && !objects.every(isInferred);
}

/** As `afterDump`, for a watch or an audit log that ended before the recording began. */
export function beforeRecording(facts: WorkloadFacts): Gap[] {
  const fromMs = isUnrecorded(facts) && latest(facts.objects.map(({ history }) => history.at(-1)?.lastSeenMs));
  return fromMs ? [{ fromMs, toMs: Infinity, reason: "the files that show it end before the recording begins" }] : [];
}

/** Says that whatever a dump shows of the workload stood until this instant. */
export const vouchedUntil = (facts: WorkloadFacts, atMs: number): WorkloadFacts => ({ ...facts, dumpStandsToMs: atMs });

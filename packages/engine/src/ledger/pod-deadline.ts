import type { Clock } from "../model/ledger.ts";
import { LIMIT_SECONDS_MAX, REACTION_MS_MAX } from "../model/limits.ts";
import type { PodLife } from "./pods/pod-life.ts";
import type { WorkloadView } from "./view.ts";

export const POD_DEADLINE = "pod.activeDeadlineSeconds";

/** The kubelet gives this reason only for the pod's own deadline. */
export const hasExpired = ({ ending }: PodLife): boolean => ending?.reason === "DeadlineExceeded";

function clockOf(pod: PodLife, { untilMs, tree, ending }: WorkloadView): Clock[] {
  const { limitSeconds, startMs } = pod.facts.history.at(-1)?.snapshot.deadline ?? {};
  if (limitSeconds === undefined || limitSeconds > LIMIT_SECONDS_MAX || pod.createdAtMs > untilMs) return [];
  const hasEnded = (pod.ending?.atMs ?? Infinity) <= untilMs;
  const wasKilled = hasEnded && hasExpired(pod);
  // An operator's copy of its own limit says nothing new, unless it is what struck.
  if (pod.parent?.adapter?.setsPodDeadlines && !wasKilled) return [];

  const clock = { name: POD_DEADLINE, limitSeconds, partial: pod.facts.uid !== tree.root.facts.uid };
  if (startMs === undefined || startMs > untilMs) return [{ ...clock, chargedSeconds: 0, counted: [] }];
  const dueAtMs = startMs + limitSeconds * 1000;
  const toMs = Math.max(startMs, Math.min(pod.ending?.atMs ?? Infinity, untilMs));
  const isCounting = !pod.ending || !hasEnded;
  const willStrike = isCounting && (ending?.atMs ?? Infinity) > untilMs;
  return [
    {
      ...clock,
      chargedSeconds: wasKilled ? limitSeconds : (toMs - startMs) / 1000,
      expiresAtMs: wasKilled ? Math.min(dueAtMs, toMs) : willStrike ? dueAtMs : undefined,
      counted: [{ fromMs: startMs, toMs, resets: true }],
    },
  ];
}

/** Of the pods that have a deadline of their own: the one that runs out next, or else the last to have ended. */
export function podDeadlineOf(view: WorkloadView): Clock[] {
  const clocks = view.pods.flatMap((pod) => clockOf(pod, view));
  const ahead = clocks.filter(({ expiresAtMs = 0 }) => expiresAtMs > view.untilMs);
  if (ahead.length) return ahead.sort((a, b) => (a.expiresAtMs ?? 0) - (b.expiresAtMs ?? 0)).slice(0, 1);
  // When a deadline ends a workload, its other pods are stopped in the same moment.
  const lastMs = ({ counted, expiresAtMs }: Clock) =>
    (counted[0]?.toMs ?? Infinity) + (expiresAtMs ? REACTION_MS_MAX : 0);
  return clocks.sort((a, b) => Math.sign(lastMs(b) - lastMs(a)) || 0).slice(0, 1);
}

import { isNative, type Ledger, pauseObstacleOf, SKEW_MS_MAX } from "@jobclock/engine";
import { waitedSecondsOn } from "./deadlines.ts";
import type { Kill } from "./summary.ts";

const hasFinding = ({ findings }: Ledger, wanted: string): boolean => findings.some(({ code }) => code === wanted);

export const wasStoppedByUs = (ledger: Ledger): boolean => hasFinding(ledger, "stopped-by-jobclock");

/** Kueue's limit deactivates a workload without ending it, and jobclock suspends any kind but a Job. */
function haltOf(ledger: Ledger): Pick<Kill, "clock" | "atMs"> | undefined {
  const { clocks, declared, intervals, drawnToMs } = ledger;
  for (const clock of clocks) {
    const { name, expiresAtMs = Infinity } = clock;
    if (expiresAtMs > drawnToMs) continue;
    if (name === "kueue") return { clock: name, atMs: expiresAtMs };
    const isOwn = !isNative(clock) && (name !== "fair" || declared.timeoutSeconds !== undefined);
    const held =
      isOwn && wasStoppedByUs(ledger) && intervals.find((at) => at.state === "suspended" && at.toMs > expiresAtMs);
    if (held) return { clock: name, atMs: held.fromMs };
  }
  return undefined;
}

/** Whether `--pause-deadlines` would have put the kill off. */
function isPausable(ledger: Ledger, name: string): boolean {
  const clock = ledger.clocks.find((one) => one.name === name);
  if (!clock || clock.pause || pauseObstacleOf(ledger, clock)) return false;
  return waitedSecondsOn(clock, ledger) * 1000 > SKEW_MS_MAX;
}

/** When a deadline stopped the workload, if one did. */
export function killOf(ledger: Ledger): Kill | undefined {
  const { outcome, drawnToMs } = ledger;
  if (outcome?.result === "succeeded") return undefined;
  const kill = outcome?.killedBy ? { clock: outcome.killedBy, atMs: drawnToMs } : haltOf(ledger);
  return (
    kill && {
      ...kill,
      spentWaiting: hasFinding(ledger, "deadline-spent-waiting"),
      pausable: isPausable(ledger, kill.clock),
    }
  );
}

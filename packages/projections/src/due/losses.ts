import { formatMs, type Ledger, type LossCode } from "@jobclock/engine";
import type { Notice } from "./notice.ts";

/** A workload's owner knows of its own crashes, suspensions and deletions, and a deadline has its verdict. */
const UNASKED = new Set<LossCode>(["preempted", "evicted", "node-lost", "out-of-memory"]);

/** Less lost work than this is not worth an Event. */
const LOST_MS_MIN = 5 * 60_000;

/** The latest work that was taken from it. */
export function lossNotices({ lostWork }: Ledger): Notice[] {
  const loss = lostWork.findLast(({ code, ms }) => UNASKED.has(code) && ms >= LOST_MS_MIN);
  if (!loss) return [];
  const message = `Up to ${formatMs(loss.ms)} of work was lost when ${loss.when}.`;
  // By its pod and its minute, so that it stays the same episode when late evidence moves the end by a moment.
  const episode = `${loss.pod} ${Math.floor(loss.atMs / 60_000)}`;
  return [{ topic: "loss", type: "Warning", reason: "WorkLost", episode, message, atMs: loss.atMs }];
}

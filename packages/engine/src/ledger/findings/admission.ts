import { sumOf } from "../../model/collections.ts";
import { formatMs } from "../../model/duration.ts";
import type { Interval } from "../../model/ledger.ts";
import { lengthOf } from "../../model/spans.ts";
import { ADMITTED_BUT_SUSPENDED } from "../holds.ts";
import type { Rule } from "./rule.ts";

/** A finding about the intervals that have one reason, given their total and how many they are. */
const aboutReason =
  (code: string, reason: string, tell: (total: string, intervals: Interval[]) => string): Rule =>
  ({ ledger }) => {
    const intervals = ledger.intervals.filter((interval) => interval.reason === reason);
    return intervals.length ? [{ code, message: tell(formatMs(sumOf(intervals, lengthOf)), intervals) }] : [];
  };

export const ABOUT_ADMISSION: Rule[] = [
  aboutReason("pods-not-ready", "PodsReadyTimeout", (total, intervals) => {
    const count = intervals.filter(({ fromMs }, index) => intervals[index - 1]?.toMs !== fromMs).length;
    const times = count === 1 ? "once" : `${count} times`;
    return `Kueue evicted it ${times} because its pods were not ready within waitForPodsReady, which cost ${total} in the queue.`;
  }),
  aboutReason(
    "admitted-but-suspended",
    ADMITTED_BUT_SUSPENDED,
    (total) => `Its queue had admitted it, and it stayed suspended for ${total}, holding quota.`,
  ),
];

import { COVERED_SHARE, EXTRAPOLATION_FACTOR_MAX } from "./limits.ts";

/** How long one run needed. One that did not finish shows only that it needed at least that long. */
export interface Need {
  atMs: number;
  seconds: number;
  isExact: boolean;
}

const logit = (share: number): number => Math.log(share / (1 - share));

/** Kaplan and Meier's estimate of the share of runs that need no more than each of these, the shortest first. */
function sharesDone(needs: Need[]): { seconds: number; share: number; isExact: boolean }[] {
  const ordered = needs.toSorted((a, b) => a.seconds - b.seconds || Number(b.isExact) - Number(a.isExact));
  let left = 1;
  return ordered.map(({ seconds, isExact }, at) => {
    // Counting one run more than there are leaves room for the next to be the longest.
    if (isExact) left *= 1 - 1 / (ordered.length - at + 1);
    return { seconds: Math.max(1, seconds), share: 1 - left, isExact };
  });
}

/**
 * The time within which nearly all runs finish. Beyond the longest that is known, it follows the log-logistic curve
 * through that point and the middle of the known ones, so short runs do not bend it. At least one need must be exact.
 */
export function tailOf(needs: Need[]): number {
  const steps = sharesDone(needs);
  const top = steps.at(-1) as (typeof steps)[number];
  if (top.share >= COVERED_SHARE) return top.seconds;
  const middle = steps.find(({ share }) => share >= top.share / 2) ?? top;
  const slope =
    middle.share < top.share ? Math.log(top.seconds / middle.seconds) / (logit(top.share) - logit(middle.share)) : 0;
  const factor = Math.exp(slope * (logit(COVERED_SHARE) - logit(top.share)));
  return top.seconds * Math.min(factor, EXTRAPOLATION_FACTOR_MAX[top.isExact ? "exact" : "killed"]);
}

const ROUND_MINUTES = [1, 2, 3, 5, 10, 15, 20, 25, 30, 40, 45, 60, 75, 90, 120, 150, 180];
const ROUND_HOURS = [4, 5, 6, 8, 10, 12, 15, 18, 24, 30, 36, 48];
const ROUND_SECONDS = [...ROUND_MINUTES.map((minutes) => minutes * 60), ...ROUND_HOURS.map((hours) => hours * 3600)];

/** Up to a limit that a person would write. */
export const roundedUp = (seconds: number): number =>
  ROUND_SECONDS.find((round) => round >= seconds) ?? Math.ceil(seconds / 86_400) * 86_400;

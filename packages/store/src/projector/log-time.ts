import type { Period } from "@jobclock/engine";
import { JUMP_TRIAL_MS_MAX } from "../limits.ts";

/**
 * The latest instant that retention may take for the present. A break in the ticks can be downtime, or a clock that
 * has jumped ahead, so it is believed only once ticks have gone on after it for as long as it lasted, for a day, or
 * for the whole age that is kept. The same holds for the first tick. Undefined if nothing can be believed yet.
 */
export function believedNowMs(vouched: readonly Period[], ageMsMax: number): number | undefined {
  let nowMs = vouched.at(-1)?.toMs;
  let vouchedSinceMs = 0;
  for (let index = vouched.length - 1; index >= 0 && vouchedSinceMs < JUMP_TRIAL_MS_MAX; index--) {
    const { fromMs, toMs } = vouched[index] as Period;
    const brokeAtMs = vouched[index - 1]?.toMs;
    vouchedSinceMs += toMs - fromMs;
    if (vouchedSinceMs < Math.min(fromMs - (brokeAtMs ?? -Infinity), JUMP_TRIAL_MS_MAX, ageMsMax)) nowMs = brokeAtMs;
  }
  return nowMs;
}

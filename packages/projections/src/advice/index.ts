// The right timeout for each recurring job. Everything here is pure, and runs in a browser too.
export {
  type Advice,
  type AdviceOptions,
  adviceOf,
  describeAdvice,
  howToApply,
  isRecurring,
  type Series,
  type ShownRun,
} from "./advise.ts";
export type { Verdict } from "./judge.ts";

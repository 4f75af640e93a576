import { formatDuration, type Policy, secondsOr } from "@jobclock/engine";
import type { Params } from "./route.ts";

export const NO_WHAT_IF: Params = { timeout: undefined, grace: undefined, resume: undefined, chargeGrace: undefined };

interface Duration {
  seconds?: number;
  fault?: string;
}

export function readDuration(text: string | undefined): Duration {
  if (!text?.trim()) return {};
  const read = secondsOr(text.trim(), (fault) => ({ fault }));
  return typeof read === "number" ? { seconds: read } : read;
}

export function readTimeout(text: string | undefined): Duration {
  const read = readDuration(text);
  return read.seconds === 0 ? { fault: "a timeout must be above zero" } : read;
}

/** The policy that the page came with, under the changes in the address. What cannot be read changes nothing. */
export function policyOf({ timeout, grace, resume, chargeGrace }: Params, base: Policy): Policy {
  return {
    timeoutSeconds: readTimeout(timeout).seconds ?? base.timeoutSeconds,
    graceSeconds: readDuration(grace).seconds ?? base.graceSeconds,
    onResume: resume === "keep" || resume === "reset" ? resume : base.onResume,
    chargeGrace: chargeGrace ? chargeGrace === "true" : base.chargeGrace,
  };
}

/** Empty for the default policy. */
export const describePolicy = ({ timeoutSeconds, graceSeconds, chargeGrace, onResume }: Policy = {}): string =>
  [
    timeoutSeconds !== undefined && `a fair timeout of ${formatDuration(timeoutSeconds)}`,
    graceSeconds !== undefined && `a grace of ${formatDuration(graceSeconds)}`,
    chargeGrace && "the grace charged",
    onResume === "reset" && "a fresh start on resume",
  ]
    .filter(Boolean)
    .join(", ");

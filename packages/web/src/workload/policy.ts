import { type Policy, secondsOr } from "@jobclock/engine";
import type { Params } from "../shell/route.ts";

export const NO_WHAT_IF: Params = { timeout: undefined, grace: undefined, resume: undefined, chargeGrace: undefined };

export function readDuration(text: string | undefined): { seconds?: number; fault?: string } {
  if (!text?.trim()) return {};
  const read = secondsOr(text.trim(), (fault) => ({ fault }));
  return typeof read === "number" ? { seconds: read } : read;
}

/** The policy that the page came with, under the changes in the address. What cannot be read changes nothing. */
export function policyOf({ timeout, grace, resume, chargeGrace }: Params, base: Policy): Policy {
  return {
    timeoutSeconds: readDuration(timeout).seconds ?? base.timeoutSeconds,
    graceSeconds: readDuration(grace).seconds ?? base.graceSeconds,
    onResume: resume === "keep" || resume === "reset" ? resume : base.onResume,
    chargeGrace: chargeGrace ? chargeGrace === "true" : base.chargeGrace,
  };
}

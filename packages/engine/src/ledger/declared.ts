import { isRight } from "fp-ts/lib/Either.js";
import { parseDuration } from "../model/duration.ts";
import type { Declared } from "../model/ledger.ts";
import type { Owner } from "./tree.ts";

export function declaredBy({ facts, snapshot }: Owner): Declared {
  const malformed: string[] = [];
  const secondsIn = (name: string, canBeZero = false) => {
    const text = facts.head?.annotations?.[`jobclock.dev/${name}`];
    if (text === undefined) return undefined;
    const parsed = parseDuration(text.trim());
    if (isRight(parsed) && (canBeZero || parsed.right > 0)) return parsed.right;
    const fix = isRight(parsed) ? "a limit must be above zero" : parsed.left;
    malformed.push(`The annotation jobclock.dev/${name} is ${JSON.stringify(text.slice(0, 40))}: ${fix}.`);
    return undefined;
  };
  return {
    timeoutSeconds: secondsIn("timeout"),
    maxWaitSeconds: secondsIn("max-wait"),
    graceSeconds: secondsIn("grace", true) ?? snapshot.graceSeconds,
    malformed,
  };
}

import { type AcceleratorUse, formatInstant, type Ledger, lengthOf, STATES } from "@jobclock/engine";
import { adviceFor } from "./advice.ts";
import { verdictOf } from "./verdict.ts";

export const instantOrNull = (ms: number | undefined): string | null => (ms === undefined ? null : formatInstant(ms));

/** Accelerators times seconds, by resource name and use. */
export function gpuSecondsOf({ accelerators }: Ledger): Record<string, Record<AcceleratorUse["use"], number>> {
  const byResource: ReturnType<typeof gpuSecondsOf> = {};
  for (const held of accelerators) {
    const seconds = byResource[held.resource] ?? { running: 0, idle: 0, unknown: 0 };
    seconds[held.use] += (held.amount * lengthOf(held)) / 1000;
    byResource[held.resource] = seconds;
  }
  return byResource;
}

/** The public shape of a ledger, as `audit --json` and the HTTP API give it. Fields may be added, and never change. */
export function ledgerToJson(ledger: Ledger) {
  const { cluster, apiVersion, kind, namespace, name, uid, outcome } = ledger;
  return {
    kind,
    namespace,
    name,
    uid,
    cluster,
    apiVersion,
    owner: ledger.owner ?? null,
    queue: ledger.queue ?? null,
    gang: ledger.gang,
    verdict: verdictOf(ledger),
    createdAt: formatInstant(ledger.createdAtMs),
    // Without an outcome only the evidence has ended.
    endedAt: instantOrNull(outcome && ledger.endedAtMs),
    state: ledger.state === "ended" && !outcome ? "unknown" : ledger.state,
    reason: ledger.reason ?? null,
    message: ledger.message ?? null,
    outcome: outcome ? { result: outcome.result, reason: outcome.reason, killedBy: outcome.killedBy ?? null } : null,
    runs: ledger.runs?.map(({ fromMs, toMs, outcome: { result, reason } }) => ({
      from: formatInstant(fromMs),
      to: formatInstant(toMs),
      result,
      reason,
    })),
    seconds: Object.fromEntries(STATES.map((state) => [state, ledger.totalsMs[state] / 1000])),
    intervals: ledger.intervals.map(({ fromMs, toMs, state, reason, message, evidence, heldUpBy }) => ({
      from: formatInstant(fromMs),
      to: formatInstant(toMs),
      state,
      reason: reason ?? null,
      message: message ?? null,
      evidence,
      heldUpBy,
    })),
    stalls: ledger.stalls.map(({ fromMs, toMs, reason, message, surfacedAtMs }) => ({
      from: formatInstant(fromMs),
      to: instantOrNull(toMs),
      reason,
      message: message ?? null,
      surfacedAt: instantOrNull(surfacedAtMs),
    })),
    clocks: ledger.clocks.map(({ name, limitSeconds, chargedSeconds, expiresAtMs, pause }) => ({
      name,
      limitSeconds: limitSeconds ?? null,
      chargedSeconds,
      expiresAt: instantOrNull(expiresAtMs),
      pause: pause && {
        originalLimitSeconds: pause.originalLimitSeconds,
        presentLimitSeconds: pause.presentLimitSeconds,
        givenBackSeconds: pause.givenBackSeconds,
        wouldHaveExpiredAt: instantOrNull(pause.wouldHaveExpiredAtMs),
      },
    })),
    slots: ledger.slots.map(({ role, index, pod, node, attempts }) => ({
      role,
      index,
      pod,
      node: node ?? null,
      attempts,
    })),
    gpuSeconds: gpuSecondsOf(ledger),
    findings: ledger.findings.map(({ code, message }) => ({ code, message })),
    missing: ledger.missing,
    advice: adviceFor(ledger),
  };
}

export type LedgerJson = ReturnType<typeof ledgerToJson>;

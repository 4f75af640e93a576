import { type AcceleratorUse, type Culprit, formatInstant, type Ledger, lengthOf, STATES } from "@jobclock/engine";
import { adviceFor } from "./advice.ts";
import { verdictOf } from "./verdict.ts";

export const instantOrNull = (ms: number | undefined): string | null => (ms === undefined ? null : formatInstant(ms));

/** Accelerators times seconds, by resource name and use. `lost` is a part of `running`. */
export function gpuSecondsOf({ accelerators }: Ledger): Record<string, Record<AcceleratorUse["use"] | "lost", number>> {
  const byResource: ReturnType<typeof gpuSecondsOf> = {};
  for (const held of accelerators) {
    const seconds = byResource[held.resource] ?? { running: 0, idle: 0, unknown: 0, lost: 0 };
    seconds[held.use] += (held.amount * lengthOf(held)) / 1000;
    if (held.lostTo) seconds.lost += (held.amount * lengthOf(held)) / 1000;
    byResource[held.resource] = seconds;
  }
  return byResource;
}

const culpritToJson = ({ kind, namespace, name, node, untilMs }: Culprit) => ({
  kind,
  namespace,
  name,
  node,
  until: untilMs === undefined ? undefined : formatInstant(untilMs),
});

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
    clusterQueue: ledger.clusterQueue ?? null,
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
    intervals: ledger.intervals.map(
      ({ fromMs, toMs, state, reason, cause, message, messageFromMs, evidence, heldUpBy, heldUpByOthers }) => ({
        from: formatInstant(fromMs),
        to: formatInstant(toMs),
        state,
        reason: reason ?? null,
        cause: cause ?? null,
        message: message ?? null,
        messageFrom: messageFromMs === undefined ? undefined : formatInstant(messageFromMs),
        evidence,
        heldUpBy,
        heldUpByOthers,
      }),
    ),
    causes: ledger.causes.map(({ code, side, ms, message, by }) => ({
      code,
      side,
      seconds: ms / 1000,
      message,
      by: by.map(culpritToJson),
    })),
    lostWork: ledger.lostWork.map(({ code, ms, atMs, slot, pod, node, by, message }) => ({
      code,
      seconds: ms / 1000,
      at: formatInstant(atMs),
      slot,
      pod,
      node: node ?? null,
      by: by.map(culpritToJson),
      message,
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
    findings: ledger.findings.map(({ code, message, count }) => ({ code, message, count })),
    missing: ledger.missing,
    unseen: ledger.unseen ?? [],
    advice: adviceFor(ledger),
  };
}

export type LedgerJson = ReturnType<typeof ledgerToJson>;

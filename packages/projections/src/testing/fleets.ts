// Ledgers that are written down directly, for stories about many workloads. Times are seconds.
import { STATES, withPolicy } from "@jobclock/engine";
import { reportOf } from "../report/index.ts";
import { sheetsOf } from "../sheet/index.ts";
import { summaryOf } from "../summary/index.ts";
import { msAt } from "./index.ts";

export const fleetOf = (ledgers) => ({
  atMs: ledgers.reduce((newestMs, { drawnToMs }) => Math.max(newestMs, drawnToMs), 0),
  sheets: () => sheetsOf(ledgers.map(summaryOf)),
});

export const reportOn = (ledgers, options) => reportOf(fleetOf(ledgers), options);

/**
 * A Job of one slot. Each step is `[state, seconds, { reason, cause, node, lostTo }]`, and each `running` one is an
 * attempt. With a `limit`, its native deadline cuts the steps short.
 */
export function ledger(name, steps, { at = 0, limit, gpus = 0, model, result = "succeeded", ...more } = {}) {
  const createdAtMs = msAt(at);
  const expiresAtMs = createdAtMs + (limit ?? Infinity) * 1000;
  const parts = { intervals: [], stalls: [], attempts: [], accelerators: [], lostWork: [], causes: [] };
  const totalsMs = Object.fromEntries(STATES.map((state) => [state, 0]));
  let toMs = createdAtMs;
  let isKilled = false;
  for (const [state, seconds, { reason, cause, side = "cluster", node = "node-1", ...step } = {}] of steps) {
    const fromMs = toMs;
    isKilled = fromMs + seconds * 1000 > expiresAtMs;
    toMs = Math.min(expiresAtMs, fromMs + Math.round(seconds * 1000));
    totalsMs[state] += toMs - fromMs;
    parts.intervals.push({ fromMs, toMs, state, reason, cause, evidence: [] });
    if (cause) parts.causes.push({ code: cause, side, ms: toMs - fromMs, message: "", by: [] });
    if (state === "blocked") parts.stalls.push({ fromMs, toMs, reason });
    const lostTo = isKilled ? "deadline" : step.lostTo;
    const pod = `${name}-${parts.attempts.length}`;
    if (state === "running" || state === "stuck") {
      const ending = { succeeded: !lostTo, reason: lostTo ?? "Completed" };
      parts.attempts.push({ slot: "main/0", pod, uid: pod, node, fromMs, toMs, placedAtMs: fromMs, ending });
      const use = state === "running" ? { use: "running", lostTo } : { use: "idle" };
      if (gpus)
        parts.accelerators.push({ fromMs, toMs, node, model, resource: "nvidia.com/gpu", amount: gpus, ...use });
    }
    if (state === "running" && lostTo) {
      parts.lostWork.push({ code: lostTo, ms: toMs - fromMs, atMs: toMs, slot: "main/0", pod, node, by: [] });
    }
    if (isKilled) break;
  }
  const clock = "activeDeadlineSeconds";
  const outcome = isKilled ? { result: "failed", reason: "DeadlineExceeded", killedBy: clock } : { result, reason: "" };
  const counted = [{ fromMs: createdAtMs, toMs, resets: true }];
  const native = { name: clock, limitSeconds: limit, chargedSeconds: (toMs - createdAtMs) / 1000, counted };
  const isOpen = result === "open";
  return withPolicy({
    ...{ cluster: "default", apiVersion: "batch/v1", kind: "Job", namespace: "ml", name, uid: `uid-${name}` },
    ...{ labels: {}, gang: false, declared: { malformed: [] }, slots: [], findings: [], missing: [] },
    ...{ createdAtMs, drawnToMs: toMs, totalsMs, ...parts },
    ...(isOpen ? { state: steps.at(-1)[0] } : { state: "ended", endedAtMs: toMs, outcome }),
    clocks: limit ? [{ ...native, expiresAtMs: isKilled || isOpen ? expiresAtMs : undefined }] : [],
    ...more,
  });
}

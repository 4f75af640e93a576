// What must hold whatever goes wrong. Each check calls `world.fail` with what it found.
import { isCharged, ledgerOf } from "../../packages/engine/src/index.ts";
import { verifyLog } from "../../packages/store/src/index.ts";
import { CLUSTER, POLICY } from "./service.ts";

const limitOf = (job, name) => Number.parseFloat(job.object.metadata.annotations[`jobclock.dev/${name}`] ?? "Infinity");

/** The lengths of its unbroken runs of one state. */
const runsOf = ({ truth }, state) =>
  truth
    .map((each) => (each === state ? "x" : " "))
    .join("")
    .split(" ")
    .filter(Boolean)
    .map(({ length }) => length);

/** The last second of the truth is still under way, so only those before it count. */
export function checkStop(world, job): void {
  const past = { truth: job.truth.slice(0, -1) };
  const chargedSeconds = past.truth.filter(isCharged).length;
  const stallSeconds = Math.max(0, ...runsOf(past, "blocked"));
  if (chargedSeconds >= limitOf(job, "timeout") || stallSeconds >= limitOf(job, "max-wait")) return;
  const limits = JSON.stringify(job.object.metadata.annotations);
  world.fail(`${job.name} was stopped early: charged ${chargedSeconds} s, stalled ${stallSeconds} s, with ${limits}`);
}

const ONCE_A_STALL = ["WorkloadSchedulingBlocked", "WorkloadSchedulingResumed", "MaxWaitApproaching"];
/** A suspension and a resume each change when the deadline would kill. */
const ONCE_A_DEADLINE = ["DeadlineAtRisk"];

export function checkEvent(world, job, { reason }): void {
  const isOurs = (event) => event.source?.component === "jobclock" && event.involvedObject.name === job.name;
  const count = world.server.store.list("events").filter((event) => isOurs(event) && event.reason === reason).length;
  let countMax = 1;
  if (ONCE_A_STALL.includes(reason)) countMax = runsOf(job, "blocked").length;
  if (ONCE_A_DEADLINE.includes(reason)) countMax = 2 * runsOf(job, "suspended").length + 1;
  if (count > countMax) world.fail(`${job.name} has ${count} Events ${reason}, with cause for ${countMax}`);
}

/** Up to the last tick, each second of each ledger is the truth or `unknown`. Gives how many are which. */
export function checkLedgers(world, folded) {
  const seconds = { known: 0, unknown: 0 };
  const atMs = folded.fold.vouchedToMs(CLUSTER);
  if (atMs > world.clock.nowMs + 1000) world.fail(`the log vouches for ${atMs - world.clock.nowMs} ms of the future`);
  for (const job of atMs === undefined ? [] : world.jobs) {
    const facts = folded.factsOf({ cluster: CLUSTER, uid: job.object.metadata.uid });
    const ledger = facts && ledgerOf(facts, atMs, POLICY);
    if (ledger) checkLedger(world, job, ledger, seconds);
  }
  return seconds;
}

function checkLedger(world, job, { intervals, outcome }, seconds) {
  const secondOf = (ms) => Math.floor((ms - job.createdAtMs) / 1000);
  const story = () => intervals.map(({ fromMs, toMs, state }) => `${state} ${secondOf(fromMs)}-${secondOf(toMs)}`);
  for (const { fromMs, toMs, state } of intervals) {
    for (let second = secondOf(fromMs); second < secondOf(toMs); second++) {
      seconds[state === "unknown" ? "unknown" : "known"]++;
      // What only its arrival dates can fall on the other side of a whole second.
      if (state === "unknown" || [-1, 0, 1].some((slack) => job.truth[second + slack] === state)) continue;
      const truth = job.truth[second] ?? job.result;
      return world.fail(`${job.name} was ${truth} in its second ${second}, and its ledger has ${story().join(", ")}`);
    }
  }
  const mayHaveFinished = outcome?.reason === "Vanished" && job.result;
  if (outcome && !mayHaveFinished && outcome.result !== job.result) {
    world.fail(`${job.name} is ${job.result ?? "open"}, and its ledger says ${outcome.result}`);
  }
}

/** After a calm, the service has caught up by itself, and knows of every Job that exists and of every end. */
export function checkRecovery(world) {
  const { folded } = world.service;
  const lagMs = world.clock.nowMs - (folded?.fold.vouchedToMs(CLUSTER) ?? 0);
  if (lagMs > 5000) return world.fail(`after the calm, the last tick is ${lagMs} ms old`);
  for (const job of world.jobs) {
    const facts = folded.factsOf({ cluster: CLUSTER, uid: job.object.metadata.uid });
    if (!facts && job.live) world.fail(`${job.name} is not in the log`);
    const endedAtMs = job.result ? job.createdAtMs + job.truth.length * 1000 : Infinity;
    const isSeen = facts?.objects[0].history.length > 0;
    if (isSeen && endedAtMs < world.clock.nowMs - 6000 && !ledgerOf(facts, world.clock.nowMs).outcome) {
      world.fail(`${job.name} is ${job.result}, and its ledger is still open`);
    }
  }
}

/** The log has every acknowledged batch, in order, and the store's checkpoint equals a fold from the start. */
export async function checkLog(world): Promise<void> {
  const { log, acknowledged } = world.service;
  let found = 0;
  for await (const { records } of log.read()) if (JSON.stringify(records) === acknowledged[found]) found++;
  if (found < acknowledged.length) world.fail(`the log has lost an acknowledged batch: ${acknowledged[found]}`);
  const { compared } = await verifyLog(log);
  if (compared?.differing.length) world.fail(`the checkpoint differs from the log for ${compared.differing}`);
}

// What must hold of paused deadlines. Safety holds whatever goes wrong, and the pause is exact when nothing does.
import { isWaiting } from "../../packages/engine/src/index.ts";

/** Timestamps are whole seconds, and a change can be seen on the other side of one. */
const SLACK_SECONDS = 3;
const LEAD_SECONDS = 60;

const optsOut = (job) => job.object.metadata.annotations["jobclock.dev/pause-deadline"] === "false";

/** How the Job truly spent the time since its native clock last started. */
function sinceStart(job) {
  const truth = job.truth.slice((Date.parse(job.live.status.startTime) - job.createdAtMs) / 1000);
  return { elapsed: truth.length, waited: truth.filter(isWaiting).length };
}

export function checkDeadlineWrite(world, job, written: number, before: number): void {
  const original = job.object.spec.activeDeadlineSeconds;
  const { elapsed, waited } = sinceStart(job);
  const earned = original + Math.min(waited, world.options.maxPause);
  const isLowered = written < before;
  const faults = {
    "though it has no deadline, opted out or was stopped": !original || optsOut(job) || before < original,
    "below its original": written < original,
    "past --max-pause": written > original + world.options.maxPause,
    "higher than its waiting and one lead":
      written > before && written > earned + Math.max(LEAD_SECONDS, waited) + SLACK_SECONDS,
    "down to a time that has passed": isLowered && written < elapsed,
    "down, below what it has earned": isLowered && job.resumes === 0 && written < earned - SLACK_SECONDS,
    "after it was put back twice": job.putBacks > 1,
  };
  const [fault] = Object.entries(faults).find(([, holds]) => holds) ?? [];
  if (fault)
    world.fail(`${job.name} (${original} s, waited ${waited} s) was set from ${before} to ${written}, ${fault}`);
}

/** Called as the Job's own controller is about to kill it. */
export function checkDeadlineKill(world, job): void {
  const original = job.object.spec.activeDeadlineSeconds;
  const present = job.live.spec.activeDeadlineSeconds;
  const { elapsed, waited } = sinceStart(job);
  const waitedInAll = job.truth.filter(isWaiting).length;
  const isExcused = optsOut(job) || job.putBacks > 0 || present === 1 || waitedInAll >= world.options.maxPause;
  if (!world.options.pauseDeadlines || world.hasFaults || isExcused) return;
  world.count("kills after a pause");
  if (elapsed - waited >= original - SLACK_SECONDS) return;
  world.fail(`${job.name} was killed with ${elapsed - waited} s of its ${original} s used, though nothing went wrong`);
}

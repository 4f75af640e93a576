import { Job } from "../service/support/job.js";
import { START_MS, smallJobAt } from "./small-jobs.js";

const STEP_MS = 600_000;
const OPEN_JOBS = 20;
const iso = (ms) => new Date(ms).toISOString();

function openJobLines(number) {
  const job = new Job(number, 1);
  const changes = ["create", "run"].flatMap((act) => job.play(act, START_MS));
  return changes.map(
    ({ type, render }, version) => `{"time":"${iso(START_MS)}","type":"${type}","object":${render(version + 1)}}\n`,
  );
}

/** Twenty Jobs that never end, a short Job every 10 minutes, and every 20 a gap and a break in the ticks in turn. */
export function* longLogLines(days) {
  for (let number = 0; number < OPEN_JOBS; number++) yield* openJobLines(number);
  for (let step = 0; step < days * 144; step++) {
    const atMs = START_MS + step * STEP_MS;
    yield smallJobAt(OPEN_JOBS + step, atMs + 60_000);
    if (step % 4 === 0)
      yield `{"type":"GAP","from":"${iso(atMs + 200_000)}","time":"${iso(atMs + 210_000)}","reason":"410"}\n`;
    yield `{"type":"TICK","from":"${iso(atMs + (step % 4 === 2 ? 10_000 : 0))}","time":"${iso(atMs + STEP_MS)}"}\n`;
  }
}

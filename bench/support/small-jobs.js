import { Job } from "../service/support/job.js";

export const START_MS = Date.UTC(2026, 0, 1);
export const APART_MS = 5000;

/** The sightings that a Job's ledger needs: its pod blocked, its pod done, and itself complete. */
export function smallJobAt(number, atMs, nodes = 1) {
  const job = new Job(number, 1, nodes);
  const [created, , finished] = ["create", "run", "finish"].map((act, index) => job.play(act, atMs + index * 2000));
  const line = (changes, kind, afterMs) => {
    const object = changes.findLast((change) => change.kind === kind).render(number * 10_000 + afterMs);
    return `{"time":"${new Date(atMs + afterMs).toISOString()}","type":"MODIFIED","object":${object}}\n`;
  };
  return line(created, "Pod", 0) + line(finished, "Pod", 4000) + line(finished, "Job", 4001);
}

/** On more than one node, their pods ask for CPU and memory. */
export function* smallJobLines(count, nodes = 1) {
  for (let number = 0; number < count; number++) yield smallJobAt(number, START_MS + number * APART_MS, nodes);
}

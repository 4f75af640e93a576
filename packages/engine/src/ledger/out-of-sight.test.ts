import { expect, test } from "vitest";
import { foldOf, ledgersIn, ms, NO_GPU, Story, timeline } from "../testing/story.ts";

const dumpAt = (story, second, keeps = (_object) => true) => story.dump(second).filter(({ object }) => keeps(object));

const ledgerAt = (second, ...records) => ledgersIn(foldOf(records.flat()), ms(second))[0];
const codesOf = ({ findings }) => findings.map(({ code }) => code);
const isJob = ({ kind }) => kind === "Job";

function killedAfterRunning() {
  const story = new Story();
  const job = story.job(0, "train", { activeDeadlineSeconds: 600 }).begin(0);
  const pod = job.pod(0, "train-a").reject(0).run(100);
  pod.event(0, "FailedScheduling", NO_GPU);
  job.fail(600, "DeadlineExceeded");
  pod.delete(600);
  return story;
}

test.each([
  [50, "unknown 600"],
  [200, "blocked 100, unknown 500"],
])("a pod in a dump at %i s, which a later dump lacks, is unknown from its last evidence on", (second, expected) => {
  const story = killedAfterRunning();
  const ledger = ledgerAt(700, dumpAt(story, second), dumpAt(story, 700, isJob));
  expect(timeline(ledger)).toBe(expected);
  expect(codesOf(ledger)).toEqual([]);
});

test("a dump does not run on past its Job's deadline", () => {
  const dump = dumpAt(killedAfterRunning(), 200);
  expect(timeline(ledgerAt(400, dump))).toBe("blocked 100, running 300");
  expect(timeline(ledgerAt(9000, dump))).toBe("blocked 100, running 500, unknown 8400");
});

test("a Killing Event shows that a pod got a node, although Scheduled and Started were dropped", () => {
  const story = new Story();
  const job = story.job(0, "train", { activeDeadlineSeconds: 600 }).begin(0);
  const pod = job.pod(0, "train-a");
  pod.event(0, "FailedScheduling", NO_GPU);
  pod.event(600, "Killing", "Stopping container main");
  job.event(0, "SuccessfulCreate", "Created pod: train-a");
  job.event(600, "SuccessfulDelete", "Deleted pod: train-a");
  job.fail(600, "DeadlineExceeded");
  const ledger = ledgerAt(
    700,
    dumpAt(story, 700, ({ kind }) => kind !== "Pod"),
  );
  expect(timeline(ledger)).toBe("unknown 600");
  expect(codesOf(ledger)).toEqual([]);
});

import { describe, expect, test } from "vitest";
import { clock, codes, ms, only, Story } from "../testing/story.ts";
import { pausedAnnotationOf } from "./deadline-edits.ts";
import { pauseObstacleOf } from "./pausable.ts";

const NAME = "activeDeadlineSeconds";
const native = (ledger) => clock(ledger, NAME);
const noteOf = (writtenLimitSeconds, more) => ({
  ...{ did: "pause", topic: `pause/${NAME}`, clock: NAME },
  ...{ originalLimitSeconds: 20, writtenLimitSeconds, ...more },
});

function write(job, second, limitSeconds, more = {}) {
  const annotations = pausedAnnotationOf({ ...noteOf(limitSeconds, more), atMs: ms(second) });
  job.update(second, { metadata: { annotations }, spec: { [NAME]: limitSeconds } });
}

/** A Job with 20 s, which waits from the start and is raised to 100 s at once. */
function raised() {
  const story = new Story();
  const job = story.job(0, "train", { [NAME]: 20 });
  const pod = job.pod(0, "a").reject(0);
  write(job, 1, 100);
  return { story, job, pod };
}

test("a raised clock keeps its own limit, and stands still while the workload waits", () => {
  const ledger = raised().story.ledger(50);
  expect(native(ledger)).toMatchObject({
    limitSeconds: 20,
    chargedSeconds: 0,
    expiresAtMs: ms(100),
    pause: { givenBackSeconds: 50, presentLimitSeconds: 100, wouldHaveExpiredAtMs: ms(20) },
  });
  expect(clock(ledger, "fair").limitSeconds).toBe(20);
});

test("a kill after the settled limit is fair, in the log and in a dump", () => {
  const { story, job, pod } = raised();
  pod.run(60);
  write(job, 61, 80, { waitedSeconds: 60 });
  job.fail(80, "DeadlineExceeded");
  for (const ledger of [story.ledger(90), only(story.dump(90), 90)]) {
    expect(native(ledger)).toMatchObject({ limitSeconds: 20, chargedSeconds: 20, pause: { givenBackSeconds: 60 } });
    expect(codes(ledger)).toEqual([]);
  }
});

test("only what the raise covers is given back", () => {
  const { story, job } = raised();
  job.fail(100, "DeadlineExceeded");
  expect(native(story.ledger(100))).toMatchObject({ chargedSeconds: 20, pause: { givenBackSeconds: 80 } });
  expect(codes(story.ledger(100))).toContain("deadline-spent-waiting");
});

test("a later raise does not show at an earlier instant", () => {
  const story = new Story();
  write(story.job(0, "train", { [NAME]: 20 }), 15, 100);
  expect(native(story.ledger(10)).pause).toBeUndefined();
});

test("a Job that was saved on resume would have been killed then, and has its whole limit again", () => {
  const story = new Story();
  const job = story.job(0, "train", { [NAME]: 20 });
  job.pod(0, "a").run(0).delete(5);
  write(job.suspend(5), 6, 100);
  write(job.resume(60), 61, 20);
  job.pod(60, "b").run(60);
  expect(native(story.ledger(70))).toMatchObject({
    chargedSeconds: 10,
    expiresAtMs: ms(80),
    pause: { givenBackSeconds: 55, wouldHaveExpiredAtMs: ms(60) },
  });
});

describe("edits by others", () => {
  test("a higher limit is the workload's from then on, and earlier waiting is not added to it", () => {
    const { story, job } = raised();
    job.update(30, { spec: { [NAME]: 500 } });
    expect(native(story.ledger(50))).toMatchObject({
      limitSeconds: 500,
      pause: { originalLimitSeconds: 20, editedAtMs: ms(30), givenBackSeconds: 0, undone: undefined },
    });
  });

  test("the old value may be put back once, but a second time is a fight", () => {
    const { story, job } = raised();
    const obstacleAt = (second) => pauseObstacleOf(story.ledger(second), native(story.ledger(second)));
    job.update(2, { spec: { [NAME]: 20 } });
    expect(obstacleAt(3)).toBeUndefined();
    write(job, 3, 100, { undone: 1 });
    job.update(4, { spec: { [NAME]: 20 } });
    expect(obstacleAt(5)).toContain("GitOps");
  });

  test("the log keeps the original where the annotation is gone", () => {
    const story = new Story();
    const job = story.job(0, "train", { [NAME]: 20 }).update(1, { spec: { [NAME]: 100 } });
    const noted = (note) => ({ type: "NOTE", cluster: "default", atMs: ms(1), ...job.reference, note });
    const withNote = (note) => native(only([...story.watch(), noted(note)], 10));
    expect(withNote(noteOf(100))).toMatchObject({ limitSeconds: 20, pause: { presentLimitSeconds: 100 } });
  });

  test("a copy of a paused Job has the limit that it was made with", () => {
    const story = new Story();
    story.job(10, "copy", { [NAME]: 100 }, { annotations: pausedAnnotationOf({ ...noteOf(100), atMs: ms(1) }) });
    expect(native(story.ledger(20))).toMatchObject({ limitSeconds: 100 });
  });

  test.each([
    ["lowered before any raise", { [NAME]: 20 }],
    ["given to a Job that had none", {}],
  ])("a deadline that was %s is left alone", (_, spec) => {
    const story = new Story();
    story.job(0, "train", spec).update(2, { spec: { [NAME]: 10 } });
    expect(pauseObstacleOf(story.ledger(3), native(story.ledger(3)))).toContain("below its original");
  });
});

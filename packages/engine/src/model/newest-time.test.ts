import { expect, test } from "vitest";
import { foldOf, ms, Story } from "../testing/story.ts";

const YEAR = 365 * 86_400;

function twoJobs() {
  const story = new Story();
  story.job(0, "train").pod(0, "train-a").run(60);
  return { story, other: story.job(0, "other").pod(0, "other-a").run(30) };
}

const newestOf = (records) => foldOf(records.map(({ atMs: _, ...record }) => record)).newestMs;

test("one Event dated next year does not move the newest time, in any order", () => {
  const { story, other } = twoJobs();
  other.event(YEAR, "Pulled");
  expect([newestOf(story.watch()), newestOf(story.watch().reverse())]).toEqual([ms(60), ms(60)]);
});

test("a late time of which two objects tell is believed", () => {
  const { story, other } = twoJobs();
  other.event(YEAR, "Pulled");
  story.job(YEAR + 5, "later");
  expect(newestOf(story.watch())).toBe(ms(YEAR + 5));
});

test("a record tells of no time long after it was received", () => {
  const { story, other } = twoJobs();
  other.event(70, "Pulled", "", { lastTimestamp: new Date(ms(YEAR)).toISOString() });
  expect(foldOf(story.watch()).newestMs).toBe(ms(70));
});

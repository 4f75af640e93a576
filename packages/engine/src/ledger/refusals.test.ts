import { expect, test } from "vitest";
import { ms, only, Story, timeline } from "../testing/story.ts";

const QUOTA = "Error creating: exceeded quota: gpus";

test("a suspension just after the creation does not reach back over a refusal", () => {
  const story = new Story();
  const job = story.job(0, "train");
  job.event(0, "FailedCreate", QUOTA);
  job.update(2, { spec: { suspend: true } });
  expect(timeline(story.ledger(10))).toBe("blocked 2, suspended 8");
});

test("a refusal after a gap proves nothing across a suspension that Events show in it", () => {
  const story = new Story();
  const job = story.job(0, "train");
  job.event(0, "FailedCreate", QUOTA);
  job.event(20, "Suspended", "Job suspended");
  job.event(30, "Resumed", "Job resumed");
  job.event(30, "FailedCreate", QUOTA);
  const mark = (type, from, to) => ({ type, cluster: "default", fromMs: ms(from), atMs: ms(to), reason: "410" });
  expect(timeline(only([...story.log, mark("GAP", 10, 40), mark("TICK", 0, 50)], 50))).toBe(
    "blocked 10, unknown 30, blocked 10",
  );
});

test("nor does a suspension reach back while Events, which alone would show a refusal, are unseen", () => {
  const story = new Story();
  story.job(0, "train").update(2, { spec: { suspend: true } });
  const tick = { type: "TICK", cluster: "default", fromMs: ms(0), atMs: ms(10) };
  const gap = { ...tick, type: "GAP", groupKind: "/Event", reason: "forbidden" };
  expect(timeline(only([...story.watch(), tick], 10))).toBe("suspended 10");
  expect(timeline(only([...story.watch(), gap, tick], 10))).toBe("unknown 2, suspended 8");
});

import { Anonymizer } from "@jobclock/ingest";
import { expect, test } from "vitest";
import { markOf, recordToLine } from "../../../ingest/src/files/record-line.ts";
import { ledgersOf, pod, root, seen, tick } from "../../../projections/src/testing/index.ts";
import { controlled } from "../testing/controlled.ts";

test("a paused Job reads the same after export and anonymizing, and its notes name nothing", async () => {
  const asks = { "pause-deadline": "true", "checkpoint-every": "1h" };
  const a = pod("a", 0);
  const story = [root(0, { asks, spec: { activeDeadlineSeconds: 172_800 } }), a.blocked(0)];
  const world = await controlled(story, { pauseDeadlines: true });
  await world.at(30);
  await world.see(a.runs(30));
  await world.at(40);
  const notes = world.writer.append.mock.calls.flat(2);
  expect(notes.map((note) => markOf(JSON.parse(recordToLine(note)), "default"))).toEqual(notes);

  const anonymizer = new Anonymizer();
  const records = [...story, a.runs(30), seen(31, world.root), ...notes, tick(40)];
  const [{ declared, clocks }] = ledgersOf(records.map((record) => anonymizer.record(record)));
  expect(declared).toEqual({ pausesDeadline: true, checkpointEverySeconds: 3600, malformed: [] });
  expect(clocks[1]).toMatchObject({ limitSeconds: 172_800, pause: { givenBackSeconds: 30 } });

  const aboutPart = { ...notes.at(-1).note, topic: "deadline/activeDeadlineSeconds of Job falcon" };
  expect(anonymizer.record({ ...notes.at(-1), note: aboutPart }).note.topic).toMatch(
    /^deadline\/\w+ of Job (?!falcon)/,
  );
});

import { expect, test } from "vitest";
import { QUIET_RECORDS } from "../limits.ts";
import { Activity } from "./activity.ts";

test("a workload stays in memory until a tick is well past its last record, but not for ever", () => {
  const activity = new Activity();
  const then = { records: 0, lastTickMs: 1000, receivedMs: 3000, era: 0 };
  activity.touch([{ cluster: "default", uid: "train" }], then);
  const isQuiet = (records, lastTickMs) => activity.quietAt({ ...then, records, lastTickMs }).length === 1;
  expect(isQuiet(QUIET_RECORDS, 5000)).toBe(false);
  expect(isQuiet(QUIET_RECORDS, 6000)).toBe(true);
  expect(isQuiet(100 * QUIET_RECORDS, 2000)).toBe(true);
});

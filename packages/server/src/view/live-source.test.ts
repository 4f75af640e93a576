import { Fold } from "@jobclock/engine";
import { SqliteStore } from "@jobclock/store";
import { expect, onTestFinished, test, vi } from "vitest";
import { job } from "../testing/service.ts";
import { LiveSource } from "./live-source.ts";

test("in a log without ticks, a row shows the newest record", () => {
  vi.useFakeTimers({ toFake: ["performance"] });
  onTestFinished(() => void vi.useRealTimers());
  const fold = new Fold();
  const train = job("train");
  for (const record of train.runs()) fold.apply(record);
  const source = new LiveSource({ fold, history: new SqliteStore(), policy: {} });
  const states = () => source.list({ limit: 9 }).map(({ state }) => state);
  expect(states()).toEqual(["running"]);

  const records = train.completes(100);
  for (const record of records) fold.apply(record);
  source.changed(fold.takeChanged(), { records });
  expect(states()).toEqual(["ended"]);
});

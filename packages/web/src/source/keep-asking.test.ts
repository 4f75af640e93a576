import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { byCost, keepAsking, once } from "./keep-asking.ts";

let page;
beforeEach(() => {
  vi.useFakeTimers();
  page = Object.assign(new EventTarget(), { hidden: false });
  vi.stubGlobal("document", page);
});
afterEach(() => {
  vi.useRealTimers();
  vi.unstubAllGlobals();
});

function asking(ask, pace = byCost) {
  const shown = [];
  const controller = new AbortController();
  keepAsking(ask, (result) => shown.push(result), pace, controller.signal);
  return { shown, stop: () => controller.abort() };
}

const after = (ms) => () => new Promise((resolve) => setTimeout(resolve, ms, "answer"));

test("a first question that failed is asked again", async () => {
  const { shown } = asking(vi.fn().mockRejectedValueOnce("down").mockResolvedValue("up"));
  await vi.advanceTimersByTimeAsync(2000);
  expect(shown).toEqual([{ error: "down" }, { answer: "up" }]);
});

test("a question that takes a second is asked once in ten", async () => {
  const { shown } = asking(after(1000));
  await vi.advanceTimersByTimeAsync(30_000);
  expect(shown).toHaveLength(3);
});

test("the answer to a question that was withdrawn is not shown", async () => {
  const { shown, stop } = asking(after(1000));
  stop();
  await vi.advanceTimersByTimeAsync(5000);
  expect(shown).toEqual([]);
});

test("a hidden tab asks nothing until it is looked at, and a file is asked once", async () => {
  const [service, file] = [byCost, once].map((pace) => asking(async () => 1, pace).shown);
  page.hidden = true;
  await vi.advanceTimersByTimeAsync(60_000);
  expect(service).toHaveLength(1);
  page.hidden = false;
  page.dispatchEvent(new Event("visibilitychange"));
  await vi.advanceTimersByTimeAsync(0);
  expect([service.length, file.length]).toEqual([2, 1]);
});

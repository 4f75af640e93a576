import { expect, test } from "vitest";
import { WorkQueue } from "./work-queue.ts";

test("a change is looked at once a tick has passed it, and again later, and then the workload is forgotten", () => {
  const queue = new WorkQueue();
  queue.touch("a", 1000);
  expect([queue.take(999), queue.take(1000), queue.take(1000)]).toEqual([[], ["a"], []]);
  queue.done("a", 1000, Infinity, 1500);
  expect([queue.take(1999), queue.take(2000)]).toEqual([[], ["a"]]);
  queue.done("a", 2000, Infinity, 2500);
  expect([queue.take(10_999), queue.take(11_000)]).toEqual([[], ["a"]]);
  queue.done("a", 11_000, Infinity, 11_500);
  expect(queue.size).toBe(0);
});

test("a change that comes during a look is not lost, and waits for the rest to end", () => {
  const queue = new WorkQueue();
  queue.touch("a", 0);
  queue.take(50_000);
  queue.touch("a", 50_100);
  queue.done("a", 50_000, Infinity, 50_500);
  expect([queue.take(50_499), queue.take(50_500)]).toEqual([[], ["a"]]);
});

test("the pause after a failure doubles, up to a bound", () => {
  const queue = new WorkQueue();
  queue.touch("a", 0);
  for (const pauseMs of [1000, 2000, 4000, 8000, 16_000, 32_000, 64_000, 120_000, 120_000]) {
    queue.failed("a", 0);
    expect([queue.take(pauseMs - 1), queue.take(pauseMs)]).toEqual([[], ["a"]]);
  }
});

test("a change whose timestamps the ledger had all passed is not looked at again", () => {
  const queue = new WorkQueue();
  queue.touch("a", 1200);
  queue.take(1300);
  queue.done("a", 1300, Infinity, 1800, 1000);
  expect(queue.size).toBe(0);
});

import { expect, test, vi } from "vitest";
import { condition, pod, root, UID } from "../../../projections/src/testing/index.ts";
import { controlled } from "../testing/controlled.ts";

const stalled = () => controlled([root(0, { asks: { grace: "10s" } }), pod("a", 0).blocked(0)]);

test("a stall is published once on its workload, also across a restart", async () => {
  const world = await stalled();
  await world.at(9);
  expect(world.reasons()).toEqual([]);
  await world.at(11);
  await world.start();
  await world.at(30);
  expect([...world.events.values()]).toMatchObject([
    { reason: "WorkloadSchedulingBlocked", count: 1, involvedObject: { kind: "Job", name: "train", uid: UID } },
  ]);
  expect(world.trail).toEqual(["publish"]);
});

test("a note that is lost after the write makes no second Event", async () => {
  const world = await stalled();
  world.writer.append.mockRejectedValueOnce(new Error("the disk is full"));
  await world.at(15);
  expect([world.reasons().length, world.trail]).toEqual([1, ["publish"]]);
  expect(world.logger.error.mock.calls[0][1]).toContain("the disk is full");
});

test("a refresh updates the Event, or makes it again if it has expired", async () => {
  const world = await stalled();
  await world.at(915);
  expect([...world.events.values()]).toMatchObject([{ count: 2, message: expect.stringContaining("15m") }]);
  world.events.clear();
  await world.at(1820);
  expect([...world.events.values()]).toMatchObject([{ count: 3 }]);
});

test("the verdict on what was killed and archived while nothing ran is not forgotten", async () => {
  const world = await controlled([]);
  await world.stop();
  await world.at(100);
  const status = { conditions: [condition("Failed", 100, "DeadlineExceeded")] };
  await world.see(root(100, { spec: { activeDeadlineSeconds: 100 }, status }));
  await world.at(1000);
  expect(world.folded.fold.workloads()).toEqual([]);
  await world.start();
  await world.at(1002);
  expect(world.reasons()).toEqual(["DeadlineVerdict"]);
});

test.each([
  [429, 0],
  [403, 1],
  [503, 1],
  [0, 1],
])("a lasting status %i is reported %i times, and the Event comes in the end", async (code, reports) => {
  const world = await stalled();
  world.refuse = () => code;
  await world.at(20);
  expect(world.logger.error).toHaveBeenCalledTimes(code === 403 ? 1 : 0);
  await world.at(110);
  expect([world.logger.error.mock.calls.length, world.trail]).toEqual([reports, []]);
  world.refuse = () => undefined;
  await world.at(200);
  expect(world.reasons()).toEqual(["WorkloadSchedulingBlocked"]);
});

test("Retry-After is obeyed", async () => {
  const world = await stalled();
  world.refuse = vi.fn().mockReturnValueOnce(429);
  await world.at(29);
  expect(world.reasons()).toEqual([]);
  await world.at(32);
  expect(world.reasons()).toHaveLength(1);
});

test("nothing is published about a Job that only an imported dump shows, until the recorder sees it", async () => {
  const records = [root(0, { asks: { grace: "10s", timeout: "soon" } }), pod("a", 0).blocked(0)];
  const world = await controlled(records.map((record) => ({ ...record, type: "LISTED", atMs: undefined })));
  await world.at(30);
  expect(world.reasons()).toEqual([]);
  await world.see(root(30, { asks: { grace: "10s", timeout: "soon" } }));
  await world.at(40);
  expect(world.reasons()).toContain("InvalidAnnotation");
});

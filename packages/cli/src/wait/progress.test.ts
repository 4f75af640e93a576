import { expect, test } from "vitest";
import { ledgersOf, pod, root, tick } from "../../../projections/src/testing/index.ts";
import { endingOf } from "./progress.ts";

test("--fail-on-stall gives up on a workload that is stuck past its grace", () => {
  const { object, ...record } = pod("a", 0).runs(0);
  const containerStatuses = [{ name: "main", state: { waiting: { reason: "CreateContainerConfigError" } } }];
  const stuck = { ...record, object: { ...object, status: { ...object.status, phase: "Pending", containerStatuses } } };
  const statusAt = (seconds, failOnStall) =>
    endingOf(ledgersOf([root(0), stuck, tick(seconds)])[0], failOnStall)?.status;
  expect([statusAt(299, true), statusAt(300, true), statusAt(300, false)]).toEqual([undefined, 4, undefined]);
});

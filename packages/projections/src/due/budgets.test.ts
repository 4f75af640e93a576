import { withPolicy } from "@jobclock/engine";
import { expect, test } from "vitest";
import { condition, ledgersOf, pod, root, tick } from "../testing/index.ts";
import { budgetsOf, stopRouteOf } from "./index.ts";

const REGIME = { enforce: "on", enforcesInherited: false };
const ledgerAt = (seconds, ...records) => ledgersOf([...records, tick(seconds)])[0];
const spentOf = (ledger, regime = REGIME) => budgetsOf(ledger, regime).find(({ leftMs }) => leftMs <= 0)?.clock;
const spentAt = (seconds, ...records) => spentOf(ledgerAt(seconds, ...records));

const asks = { timeout: "10s", "max-wait": "1m" };

test("waiting is free, and a timeout runs out only past the second that timestamps can hide", () => {
  const a = pod("a", 0);
  const story = [root(0, { asks }), a.blocked(0), a.runs(20)];
  expect([spentAt(30, ...story), spentAt(31, ...story)]).toEqual([undefined, "fair"]);
});

test("max-wait limits the stall that lasts, and not one that is over", () => {
  const a = pod("a", 0);
  const first = [root(0, { asks }), a.blocked(0)];
  expect([spentAt(60, ...first), spentAt(61, ...first)]).toEqual([undefined, "max-wait"]);
  const second = [...first, a.runs(70), a.deleted(72), pod("b", 72).blocked(72)];
  expect([spentAt(132, ...second), spentAt(133, ...second)]).toEqual([undefined, "max-wait"]);
});

test("neither a native limit nor a what-if is enforced", () => {
  const ledger = ledgerAt(500, root(0, { spec: { activeDeadlineSeconds: 100 } }), pod("a", 0).runs(0));
  expect([spentOf(ledger), spentOf(withPolicy(ledger, { timeoutSeconds: 5 }))]).toEqual([undefined, undefined]);
});

test("an inherited limit is enforced only on request", () => {
  const own = ledgerAt(30, root(0, { asks }), pod("a", 0).runs(0));
  const ledger = { ...own, declared: { ...own.declared, inherited: { timeoutSeconds: { kind: "CronJob" } } } };
  expect([spentOf(ledger), spentOf(ledger, { ...REGIME, enforcesInherited: true })]).toEqual([undefined, "fair"]);
});

test.each([
  ["has a malformed annotation", root(0, { asks: { ...asks, grace: "soon" } })],
  ["has ended", root(20, { asks, status: { conditions: [condition("Complete", 20)] } })],
  ["is suspended", root(20, { asks, spec: { suspend: true }, status: { conditions: [condition("Suspended", 20)] } })],
  ["has had its timeout raised", root(20, { asks: { timeout: "1h" } })],
])("a workload that %s is left alone", (_, record) => {
  expect(spentAt(30, root(0, { asks }), pod("a", 0).runs(0), record)).toBeUndefined();
});

test("time that no tick vouches for runs out no limit", () => {
  const [ledger] = ledgersOf([root(0, { asks }), pod("a", 0).runs(0), tick(5), root(600, { asks })]);
  expect(spentOf(ledger)).toBeUndefined();
});

test.each([
  ["batch/v1", "Job", true, "deadline"],
  ["jobset.x-k8s.io/v1alpha2", "JobSet", true, "deactivate"],
  ["jobset.x-k8s.io/v1alpha2", "JobSet", false, "suspend"],
  ["apps/v1", "StatefulSet", false, undefined],
  ["batch.volcano.sh/v1alpha1", "Job", false, undefined],
  ["nvcre.nvidia.com/v1alpha1", "Job", false, undefined],
])("%s %s, admitted whole: %s, is stopped by: %s", (apiVersion, kind, isWhole, action) => {
  const admission = { apiVersion: "kueue.x-k8s.io/v1beta1", kind: "Workload" };
  expect(stopRouteOf({ apiVersion, kind, admission }, isWhole).means?.action).toBe(action);
});

import { expect, test } from "vitest";
import { hideOtherNamespaces } from "../index.ts";
import { clock, codes, ledgersOf, ms, only, Story, timeline } from "../testing/story.ts";

/** Runs 30, is suspended for 100, is blocked for 400, and runs from 530 on. */
function suspendedThenBlocked(annotations = {}) {
  const story = new Story();
  const job = story.job(0, "train", {}, { annotations });
  job.pod(0, "train-a").run(0).delete(30);
  job.suspend(30).resume(130).pod(130, "train-b").reject(130).run(530);
  return story;
}

test.each([
  [{}, 100, 560],
  [{ chargeGrace: true }, 400, 160],
  [{ chargeGrace: true, graceSeconds: 10 }, 110, 550],
  [{ onResume: "reset" }, 70, 590],
])("under %o the fair clock charges %i s, and a minute runs out at %i", (policy, chargedSeconds, expiresAt) => {
  const ledger = suspendedThenBlocked().ledger(600, { timeoutSeconds: 60, ...policy });
  expect(clock(ledger, "fair")).toMatchObject({ chargedSeconds, expiresAtMs: ms(expiresAt) });
});

test("a stall shows its own reason until the grace window has passed", () => {
  const story = suspendedThenBlocked({ "jobclock.dev/grace": "1m" });
  expect([189, 190].map((second) => story.ledger(second).reason)).toEqual([
    "Unschedulable",
    "WorkloadSchedulingBlocked",
  ]);
  expect(story.ledger(190, { graceSeconds: 120 }).reason).toBe("Unschedulable");
});

test("a paused fair clock has no expiry, but max-wait has", () => {
  const ledger = suspendedThenBlocked({ "jobclock.dev/timeout": "1m", "jobclock.dev/max-wait": "10m" }).ledger(200);
  expect(clock(ledger, "fair")).toMatchObject({ limitSeconds: 60, expiresAtMs: undefined });
  expect(clock(ledger, "max-wait")).toMatchObject({ chargedSeconds: 70, expiresAtMs: ms(730) });
});

test.each(["60", "soon", "0", "-5m", ""])("the timeout annotation %j sets no limit, and is a finding", (text) => {
  const ledger = suspendedThenBlocked({ "jobclock.dev/timeout": text }).ledger(600);
  expect([clock(ledger, "fair").limitSeconds, codes(ledger)]).toEqual([undefined, ["malformed-annotation"]]);
});

test("a blocked pod's equally blocked replacement goes on with its stall, and a placed one ends it", () => {
  const story = new Story();
  const job = story.job(0, "train");
  job.pod(0, "train-a").reject(0).delete(200);
  job.pod(202, "train-b").reject(203).place(400).delete(401);
  job.pod(402, "train-c").reject(402);
  expect(story.ledger(500).stalls).toMatchObject([
    { fromMs: ms(0), toMs: ms(400), surfacedAtMs: ms(300) },
    { fromMs: ms(402), toMs: undefined, surfacedAtMs: undefined },
  ]);
});

test("a deadline that jobclock wrote is laid at its own door", () => {
  const story = new Story();
  const job = story.job(
    0,
    "train",
    { activeDeadlineSeconds: 3600 },
    { annotations: { "jobclock.dev/timeout": "10s" } },
  );
  job.pod(0, "train-a").reject(0).run(20);
  job.update(30, { spec: { activeDeadlineSeconds: 1 } }).fail(30, "DeadlineExceeded");
  const note = {
    did: "enforce",
    topic: "enforce",
    clock: "fair",
    action: "deadline",
    originalLimitSeconds: 3600,
    writtenLimitSeconds: 1,
  };
  const ledger = only(
    [...story.watch(), { type: "NOTE", cluster: "default", atMs: ms(30), ...job.reference, note }],
    60,
  );
  expect([timeline(ledger), ledger.outcome.killedBy, codes(ledger)]).toEqual([
    "blocked 20, running 10",
    "fair",
    ["stopped-by-jobclock"],
  ]);
  expect(clock(ledger, "activeDeadlineSeconds")).toMatchObject({ limitSeconds: 3600, expiresAtMs: undefined });
});

test("GPU holders are named only on nodes that it could use, and only to those who may see them", () => {
  const story = new Story();
  story.create(0, "v1", "Node", "a100-1", { metadata: { labels: { gpu: "a100" } } });
  story.create(0, "v1", "Node", "t4-1", { metadata: { labels: { gpu: "t4" } } });
  story.pod(0, "notebook", { gpus: 8, namespace: "research" }).run(0, "a100-1");
  story.pod(0, "elsewhere", { gpus: 1 }).run(0, "t4-1");
  story.pod(0, "done", { gpus: 8 }).run(0, "a100-1").exit(5);
  story
    .job(10, "train")
    .pod(10, "train-a", { gpus: 4, spec: { nodeSelector: { gpu: "a100" } } })
    .reject(10);
  const ledger = ledgersOf(story.watch(), 70).find(({ name }) => name === "train");
  expect(ledger.findings[0].message).toMatch(/1m for nvidia.com\/gpu.* pod research\/notebook \(8 on a100-1\)\.$/);
  const hidden = JSON.stringify(hideOtherNamespaces(ledger, (namespace) => namespace === "ml"));
  expect(hidden).toContain("1 pod in other namespaces");
  expect(hidden).not.toMatch(/research|notebook|a100-1/);
});

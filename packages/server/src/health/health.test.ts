import { VirtualClock } from "@jobclock/kube/testing";
import { expect, test, vi } from "vitest";
import { collectChanges } from "../testing/events.ts";
import { job, msAt, serving, tick } from "../testing/service.ts";

const blindTick = (...spots) => ({ ...tick(60, 60), blind: { atMs: msAt(67), spots } });

async function following(options = {}) {
  const clock = new VirtualClock(msAt(61));
  const service = await serving([...job("train").blocked(), tick(0, 60)], { clock, ...options });
  const healthNow = async () => (await service.json("/api/status")).clusters[0].health;
  return { ...service, clock, healthNow };
}

test("a reader of the log learns from its ticks that the recorder is blind, and that it sees again", async () => {
  const { append, get, healthNow } = await following();
  expect(await healthNow()).toEqual({ state: "healthy", unseenKinds: [], problems: [] });
  await append(blindTick({ why: "unauthorized" }));
  const reason = "The API server does not accept the recorder's credentials.";
  expect(await healthNow()).toMatchObject({ state: "blind", reason, unseenKinds: ["*"] });
  const metrics = await (await get("/metrics")).text();
  expect(metrics).toContain('jobclock_cluster_health{cluster="default",state="blind"} 1\n');
  expect(metrics).toContain('jobclock_unseen_kinds{cluster="default",kind="*",reason="unauthorized"} 1\n');

  const ready = await get("/readyz");
  expect([ready.status, await ready.text()]).toEqual([200, expect.stringContaining(reason)]);
  expect((await get("/readyz?strict")).status).toBe(503);

  await append(tick(60, 70));
  expect((await healthNow()).state).toBe("healthy");
  expect((await get("/readyz?strict")).status).toBe(200);
  expect(await (await get("/metrics")).text()).not.toContain('reason="unauthorized"');
});

test("a recorder that has died shows within 10 s, also on an open stream", async () => {
  const { clock, get } = await following();
  const stream = collectChanges(await get("/api/stream"));
  const healthNow = () => stream.changes.at(-1).clusters[0].health;
  await vi.waitFor(() => expect(healthNow().state).toBe("healthy"));
  clock.nowMs += 9000;
  await vi.waitFor(() => expect(healthNow().reason).toBe("No recorder is adding to the log."), { timeout: 30_000 });
});

test("our own recorder's word comes first, and tells also of a cluster that is not in the log yet", async () => {
  const { health, json } = await following();
  health.noteOwn("default", [{ why: "log-refuses" }]);
  health.noteOwn("new", [{ why: "unreachable" }]);
  expect((await json("/api/status")).clusters).toMatchObject([
    { name: "default", health: { state: "blind", reason: "The log cannot be written." } },
    { name: "new", vouchedToMs: 0, health: { state: "blind" } },
  ]);
});

test("unseen kinds are named, but not those of a namespace that the caller may not see", async () => {
  const scope = { cluster: "default", namespaces: ["ml"] };
  const { append, healthNow } = await following({ gate: () => async () => ({ scope }) });
  await append(
    blindTick(
      { why: "forbidden", groupKind: "/Event", namespace: "ml" },
      { why: "forbidden", groupKind: "batch/CronJob", namespace: "ml" },
      { why: "silent", groupKind: "/Pod", namespace: "rival" },
    ),
  );
  const health = await healthNow();
  expect(health).toMatchObject({
    state: "degraded",
    reason: "The recorder may not list and watch CronJob.batch, Event.",
    unseenKinds: ["CronJob.batch", "Event"],
  });
  expect(JSON.stringify(health)).not.toContain("rival");
});

test("a cluster that was only imported is not called blind", async () => {
  const { json } = await serving(job("train").blocked());
  expect((await json("/api/status")).clusters[0].health.state).toBe("unrecorded");
});

test("a gap that lasts counts once", async () => {
  const { append, get } = await following();
  const gap = (to) => ({ ...tick(60, to), type: "GAP", groupKind: "/Event", reason: "forbidden" });
  await append(gap(61), tick(60, 61), gap(62), tick(61, 62));
  expect(await (await get("/metrics")).text()).toContain('jobclock_gaps_total{cluster="default"} 1\n');
});

import * as fc from "fast-check";
import { expect, test } from "vitest";
import { ApiClient } from "./client.ts";
import { VirtualClock } from "./testing/index.ts";

const HOUR_MS = 3_600_000;

function connect(skewMs = 0) {
  const clock = Object.assign(new VirtualClock(), { skewMs });
  const server = { aheadMs: 0, code: 200 };
  async function send() {
    clock.nowMs += 3;
    const date = new Date(clock.nowMs + server.aheadMs).toUTCString();
    clock.nowMs += 4;
    return { code: server.code, headers: { date }, body: ["{}"] };
  }
  const api = new ApiClient({ server: "https://test", send }, "default", clock);
  return { clock, server, time: api.serverClock, ask: () => api.get("/version").catch(() => undefined) };
}

test("whatever this machine's clock says or does, it tells the server's time to a second, and never goes back", () => {
  const skew = fc.oneof(fc.integer({ min: -2000, max: 2000 }), fc.integer({ min: -1e10, max: 1e10 }));
  const steps = fc.array(fc.record({ waitMs: fc.nat(5000), skewMs: skew }), { minLength: 1 });
  const holds = fc.property(skew, steps, async (firstSkewMs, steps) => {
    const { clock, time, ask } = connect(firstSkewMs);
    let lastMs = 0;
    for (const { waitMs, skewMs } of steps) {
      await ask();
      Object.assign(clock, { nowMs: clock.nowMs + waitMs, skewMs });
      expect(Math.abs(time.nowMs() - clock.nowMs)).toBeLessThanOrEqual(1007);
      expect(time.nowMs()).toBeGreaterThanOrEqual(lastMs);
      expect(time.earliestMs()).toBeLessThanOrEqual(clock.nowMs);
      expect(time.earliestMs()).toBeGreaterThanOrEqual(clock.nowMs - 1007);
      lastMs = time.nowMs();
    }
    expect(time.steps).toBe(0);
  });
  return fc.assert(holds, { seed: 15 });
});

test("a machine whose clock is right loses no precision", async () => {
  const { clock, time, ask } = connect();
  clock.nowMs += 640;
  await ask();
  expect(time.nowMs()).toBe(clock.nowMs);
});

test("before the first answer nothing has surely run out, and a proxy's error does not count as one", async () => {
  const { server, time, ask } = connect(HOUR_MS);
  server.code = 502;
  await ask();
  expect([time.isSet, time.earliestMs()]).toEqual([false, -Infinity]);
  server.code = 403;
  await ask();
  expect(Math.round(time.skewMs() / 1000)).toBe(3600);
});

test.each([HOUR_MS, -HOUR_MS])("it follows a server whose clock is set by %d ms, and says so", async (aheadMs) => {
  const { clock, server, time, ask } = connect();
  await ask();
  time.nowMs();
  server.aheadMs = aheadMs;
  await ask();
  expect(Math.abs(time.nowMs() - clock.nowMs - aheadMs)).toBeLessThan(1000);
  expect(time.earliestMs()).toBeLessThanOrEqual(clock.nowMs + aheadMs);
  expect(time.steps).toBe(1);
});

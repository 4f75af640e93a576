import { expect, test } from "vitest";
import { job, serving, tick } from "../testing/service.ts";
import { gateFor } from "./gate.ts";

const api = { create: async () => ({ status: { authenticated: true, user: { username: "ada" }, allowed: true } }) };

function servingWith(options) {
  const gate = (source) => gateFor({ cluster: "default", ...options }, api, () => source);
  return serving([...job("train").blocked(), tick(0, 60)], { gate });
}

test.each(["", "0.0.0.0", "10.0.0.7"])("plain HTTP on %j closes the API, and not the probes", async (host) => {
  const { get } = await servingWith({ listen: { host } });
  for (const path of ["/api/status", "/api/workloads", "/api/stream", "/metrics"]) {
    const answer = await get(path, "token");
    expect([answer.status, answer.headers.get("www-authenticate")]).toEqual([403, null]);
    expect((await answer.json()).error).toContain("--plain-http");
  }
  for (const path of ["/healthz", "/readyz"]) expect((await get(path)).status).toBe(200);
});

test.each([
  { listen: { host: "" }, plainHttp: true },
  { listen: { host: "" }, tlsCert: "tls.crt" },
  { listen: { host: "127.0.0.1" }, requireToken: true },
])("with %j the API is open to those with a token", async (options) => {
  const { get } = await servingWith(options);
  expect([(await get("/api/status")).status, (await get("/api/status", "token")).status]).toEqual([401, 200]);
});

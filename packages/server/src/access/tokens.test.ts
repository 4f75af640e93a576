import { expect, test } from "vitest";
import { collectChanges } from "../testing/events.ts";
import { job, serving, tick } from "../testing/service.ts";
import { tokenGate } from "./tokens.ts";

const [train, hog] = [job("train", { created: 10, gpus: 1 }), job("hog", { namespace: "rival", gpus: 8 })];
const done = job("done", { namespace: "rival" });
const fleet = () => [...hog.runs(), ...done.runs(), ...done.completes(5), ...train.blocked(), tick(0, 100)];

/** Each token is its user's name. A right is a namespace, `pods` for all of them, or `clusters`. */
async function guarded(records, ttlMs) {
  const cluster = { isDown: false, reviews: 0, rights: { ada: ["ml"], sre: ["pods"], admin: ["pods", "clusters"] } };
  async function create(_path, { kind, spec }) {
    cluster.reviews++;
    if (cluster.isDown) throw new Error("timed out");
    if (kind === "TokenReview") {
      return { status: { authenticated: spec.token in cluster.rights, user: { username: spec.token } } };
    }
    const { namespace, resource } = spec.resourceAttributes;
    return { status: { allowed: cluster.rights[spec.user].includes(namespace ?? resource) } };
  }
  const gate = (source) => tokenGate({ create, cluster: "default", currentSource: () => source, ttlMs });
  return { cluster, ...(await serving(records, { gate })) };
}

test("data needs a token that the cluster accepts; the page and the probes do not", async () => {
  const { get } = await guarded(fleet());
  for (const path of ["/api/workloads", "/api/status", "/api/stream", "/api/workloads/train/facts", "/metrics"]) {
    expect([path, (await get(path)).status, (await get(path, "nobody")).status]).toEqual([path, 401, 401]);
  }
  for (const path of ["/", "/healthz", "/readyz", "/openapi.json"]) expect((await get(path)).status).toBe(200);
});

test("a token for one namespace sees nothing of another", async () => {
  const { get, json, names } = await guarded(fleet());
  expect(await names("", "ada")).toEqual(["train"]);
  expect(await names("namespace=rival", "ada")).toEqual([]);
  expect((await json("/api/status", "ada")).open).toEqual({ blocked: 1 });
  expect((await get("/metrics", "ada")).status).toBe(403);
  for (const path of ["hog", "done", "hog/facts", "hog/records?interval=0"]) {
    expect(await json(`/api/workloads/${path}`, "ada")).toEqual(await json("/api/workloads/absent", "ada"));
  }
  const [, held] = hog.runs();
  const evidence = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9].map(
    (back) => `evidence=Pod/hog-0@${held.object.metadata.resourceVersion - back}`,
  );
  expect((await json(`/api/workloads/train/records?${evidence.join("&")}`, "ada")).records).toEqual([]);
});

test("findings name the holder of a GPU only to one who may see it", async () => {
  const { get } = await guarded(fleet());
  for (const path of ["/api/workloads/train", "/api/workloads/train/facts"]) {
    expect(await (await get(path, "sre")).text()).toContain("hog-0");
    expect(await (await get(path, "ada")).text()).not.toMatch(/hog|rival/);
  }
});

test("a stream carries only the caller's namespaces, and ends with their token", async () => {
  const { get, append, cluster } = await guarded(fleet(), 1);
  const stream = collectChanges(await get("/api/stream", "ada"));
  await expect.poll(() => stream.changes.length, { timeout: 20_000 }).toBeGreaterThan(0);
  await append(hog.completes(110), train.runs(111), tick(100, 120));
  await expect.poll(() => stream.rows().at(-1)?.state, { timeout: 20_000 }).toBe("running");

  delete cluster.rights.ada;
  await new Promise((resolve) => setTimeout(resolve, 5));
  await append(train.completes(130), tick(120, 140));
  await stream.ended;
  expect(JSON.stringify(stream.changes)).not.toMatch(/hog|rival|succeeded/);
});

test("rights in this cluster show nothing of another that shares the log", async () => {
  const abroad = job("abroad")
    .runs()
    .map((record) => ({ ...record, cluster: "other" }));
  const { names, get } = await guarded([...fleet(), ...abroad]);
  expect(await names("namespace=ml", "ada")).toEqual(["train"]);
  expect(await names("namespace=ml", "sre")).toEqual(["train"]);
  expect(await names("namespace=ml", "admin")).toEqual(["train", "abroad"]);
  expect((await get("/api/workloads/abroad?cluster=other", "sre")).status).toBe(404);
});

test("reviews are cached, and one that fails admits nobody", async () => {
  const { get, cluster } = await guarded(fleet());
  await get("/api/status", "ada");
  const { reviews } = cluster;
  await get("/api/status", "ada");
  expect(cluster.reviews).toBe(reviews);

  cluster.isDown = true;
  expect((await get("/api/status", "sre")).status).toBe(503);
  cluster.isDown = false;
  expect((await get("/api/status", "sre")).status).toBe(200);
});

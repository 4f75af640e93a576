import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { brotliCompressSync } from "node:zlib";
import { restateRecord, signalOf } from "@jobclock/engine";
import { expect, test } from "vitest";
import { INPUTS } from "../../../../test/support/recordings.js";
import { incidents } from "../../../engine/src/testing/incidents.ts";
import { foldOf, ledgersIn, Story } from "../../../engine/src/testing/story.ts";
import { encodeFrame } from "../../../log/src/frame.ts";
import { newLog, recordsFrom } from "../../../store/src/testing/logs.ts";
import { Anonymizer } from "./anonymizer.ts";
import { slim } from "./slim.ts";

const SECRET = "hunter2";

function leakyRecords() {
  const story = new Story();
  const job = story.job(0, "train");
  job.event(
    1,
    "FailedCreate",
    `Error creating: admission webhook "policy.acme.io" denied the request: env TOKEN=${SECRET} is set`,
  );
  job.event(
    2,
    "FailedCreate",
    `Error creating: Pod "train-a" is invalid: spec.containers[0].env[0].value: Invalid value: "${SECRET}"`,
  );
  job.condition(90, { Failed: { reason: "PodFailurePolicy", message: `the container printed ${SECRET}` } });
  const pod = job.pod(10, "train-a").reject(10, `0/3 nodes are available: 3 plugin says ${SECRET}.`).place(20);
  pod.event(21, "Failed", `Error: failed to start container: exec: "sh -c 'pull image with ${SECRET}'": not found`);
  pod.event(22, "Failed", `Failed to pull image "acme/train:1": GET https://acme.io/v2/?token=${SECRET}: 403`);
  pod.event(23, "Unhealthy", `Liveness probe failed: ${SECRET}`);
  pod.event(24, "FailedMount", `MountVolume.SetUp failed for volume "data" : mount -o password=${SECRET}`);
  pod.wait(25, "CreateContainerConfigError", `cannot parse ${SECRET}`).wait(26, "RunContainerError", SECRET);
  return story.watch();
}

test("a log in which release 0.1.0 stored such words gives none of them to a reader", async () => {
  const log = newLog();
  const records = leakyRecords();
  const payload = Buffer.concat([Buffer.of(1), brotliCompressSync(JSON.stringify({ records }))]);
  const header = { flags: 0, epoch: 1, sequence: 0, count: records.length, writtenAtMs: 0 };
  mkdirSync(log.location);
  writeFileSync(
    join(log.location, "0000000001.log"),
    encodeFrame({ ...header, received: { fromMs: 0, toMs: 0 } }, payload),
  );
  const read = [];
  for await (const batch of log.read()) read.push(...batch.records);
  expect(read).toHaveLength(records.length);
  expect(JSON.stringify(read)).not.toContain(SECRET);
});

test("words that can quote a user's command or environment are not stored", () => {
  const stored = JSON.stringify(leakyRecords().map(({ object }) => slim(object)));
  expect(stored).not.toContain(SECRET);
  expect(stored).toContain("policy.acme.io");
  expect(stored).toContain("acme/train:1");
});

test("a pull that failed keeps the network's reason", () => {
  const { records } = incidents.find(({ name }) => name === "image-never-arrives");
  expect(records.map(({ object }) => slim(object)?.message)).toContain(
    'Failed to pull image "127.0.0.1:5000/trainer:v7": connection refused',
  );
});

test("words that are not stored are not read from a record that has them", () => {
  const words = `PodCreateFailed: admission webhook "policy.acme.io" denied the request: ${SECRET}`;
  const note = { type: "NOTE", note: { did: "publish", topic: "stall", words } };
  const records = structuredClone([...leakyRecords(), note]);
  records.forEach(restateRecord);
  expect(JSON.stringify(records)).not.toContain(SECRET);
  expect(records.at(-1).note.words).toBe('PodCreateFailed: admission webhook "policy.acme.io" denied the request');
});

test("an Event tells the same without the words that are not stored", () => {
  const events = incidents
    .flatMap(({ records }) => records.map(({ object }) => object))
    .filter(({ kind }) => kind === "Event");
  const told = (event) => JSON.stringify(signalOf(event), (key, value) => (key === "message" ? undefined : value));
  expect(events.length).toBeGreaterThan(0);
  expect(events.filter((event) => told(slim(event)) !== told(event))).toEqual([]);
});

test.each(INPUTS)("$name is stored once and for all, and tells the same story anonymized", async ({ path }) => {
  const records = (await recordsFrom(path)).filter(({ object }) => object);
  expect(records.map(({ object }) => slim(object))).toEqual(records.map(({ object }) => object));

  const storyOf = (all) => {
    const fold = foldOf(all);
    const told = ledgersIn(fold, fold.newestMs).map(({ intervals, outcome }) => [
      outcome?.result,
      ...intervals.map(({ state, cause, toMs }) => `${state} ${cause} ${toMs}`),
    ]);
    return told.sort();
  };
  const anonymizer = new Anonymizer();
  expect(storyOf(records.map((record) => anonymizer.record(record)))).toEqual(storyOf(records));
});

test("anonymizing replaces numbers and UUIDs in labels, and leaves the network's words", () => {
  const labels = { "cost-centre": "4711", ticket: "0b7e2f4c-93a1-4d56-8c2e-5f6a7b8c9d0e", team: "cc-4711" };
  const object = { apiVersion: "batch/v1", kind: "Job", metadata: { name: "train", labels } };
  const anonymizer = new Anonymizer();
  expect(JSON.stringify(anonymizer.record({ type: "LISTED", cluster: "a", object }))).not.toMatch(/4711|0b7e2f4c/);
  expect(anonymizer.text("dial tcp: i/o timeout")).toBe("dial tcp: i/o timeout");
});

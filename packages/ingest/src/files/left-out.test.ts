import { gzipSync } from "node:zlib";
import { load as parse, dump as stringify } from "js-yaml";
import { describe, expect, test } from "vitest";
import { fixture, ledgersOf, read, toLines } from "./testing/index.ts";

const SNAPSHOT = fixture("snapshot.yaml");
const { items } = parse(SNAPSHOT);
const job = items.find(({ kind }) => kind === "Job");
const isJob = (item) => item === job;
const withUids = (objects, uid) =>
  JSON.parse(JSON.stringify(objects, (key, value) => (/uid$/.test(key) ? uid : value)));
const storyOf = async (objects) =>
  (await ledgersOf(toLines(objects))).map(({ totalsMs, slots }) => ({ totalsMs, slots: slots.length }));

describe("objects without a UID", () => {
  test.each(
    Object.entries({
      "none has one": () => withUids(items, undefined),
      "a redactor gave them all the same": () => withUids(items, "***HIDDEN***"),
      "only the Job lacks it": () => [...withUids([job], undefined), ...items.filter((item) => !isJob(item))],
      "only the Job has it": () => [
        ...withUids(
          items.filter((item) => !isJob(item)),
          undefined,
        ),
        job,
      ],
      "each is there with and without it": () => [...withUids(items, undefined), ...items],
    }),
  )("tell the same story when %s", async (_, make) => {
    expect(await storyOf(make())).toEqual(await storyOf(items));
  });

  test("get the same made-up UID each time", async () => {
    const [[first], [second]] = [
      await ledgersOf(toLines(withUids([job]))),
      await ledgersOf(toLines(withUids(items).reverse())),
    ];
    expect(first.uid).toMatch(/^no-uid-/);
    expect(second.uid).toBe(first.uid);
  });

  test.each([
    ["created at another time", { creationTimestamp: "2031-01-01T00:00:00Z" }],
    ["of another namespace", { namespace: "other" }],
  ])("are not taken for a namesake %s", async (_, change) => {
    const [namesake] = withUids([{ ...job, metadata: { ...job.metadata, ...change } }]);
    for (const objects of [items, withUids(items)]) {
      const ledgers = await ledgersOf(toLines([namesake, ...objects]));
      expect(ledgers.map(({ totalsMs }) => totalsMs.blocked > 0).sort()).toEqual([false, true]);
    }
  });

  test("are no workload if they were never in a cluster", async () => {
    const manifest = { ...job, metadata: { name: "train", creationTimestamp: null }, status: {} };
    expect(await read(stringify(manifest))).toEqual({
      records: [],
      warnings: [expect.stringContaining("left out 1 manifest")],
    });
  });
});

describe("damage in a bundle", () => {
  const broken = (apiVersion, kind) =>
    `- apiVersion: ${apiVersion}\n  kind: ${kind}\n  metadata:\n    a: 1\n    a: 2\n    ownerReferences:\n    - kind: Job\n`;

  test.each([
    ["engines.yaml", broken("longhorn.io/v1beta1", "Engine")],
    ["nodes.longhorn.io.yaml", broken("longhorn.io/v1beta1", "Node")],
    ["services/ml.json", '{"kind": "ServiceList", "apiVersion": "v1", "items": [{"metadata": ***}]}'],
    ["configmaps/ml.json", '[\n{"metadata": {"name": "a}}\n,\n{}]'],
    ["kubelet.log.gz", gzipSync("a log").fill(255, 10)],
  ])("is passed over in %s, with a warning", async (name, content) => {
    const { records, warnings } = await read({ [name]: content, "z.yaml": SNAPSHOT });
    expect(records).toEqual((await read(SNAPSHOT)).records);
    expect(warnings[0]).toMatch(new RegExp(`^${name}.*skipped`));
  });

  test.each([
    ["a.yaml", broken("batch/v1", "Job")],
    ["all.yaml", `- apiVersion: v1\n  kind: Service\n  metadata: {}\n${broken("v1", "Pod")}`],
    ["pods/ml.json", '[\n{"metadata": {"name": "a}}\n,\n{}]'],
    ["audit.log.gz", gzipSync("a log").fill(255, 10)],
  ])("stops the audit in %s", async (name, content) => {
    await expect(read({ [name]: content, "z.yaml": SNAPSHOT })).rejects.toThrow(name);
  });
});

test("kinds that are not understood are named, and so is what was read", async () => {
  const metadata = { name: "a", uid: "u" };
  const objects = [
    { apiVersion: "apps/v1", kind: "Deployment", metadata },
    { apiVersion: "example.com/v1", kind: "Job", metadata },
    { metadata, status: {} },
    { apiVersion: "v1", kind: "Node", metadata },
  ];
  const summaries = [];
  const { warnings } = await read(toLines(objects), { summarize: (text) => summaries.push(text) });
  expect(warnings).toEqual([
    "left out kinds that jobclock does not read: Deployment.apps (1), Job.example.com (1)",
    expect.stringContaining("1 object whose kind could not be told"),
  ]);
  expect(summaries).toEqual([expect.stringMatching(/^read Node \(1\); a workload is/)]);
});

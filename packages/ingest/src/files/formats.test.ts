import { gzipSync, zstdCompressSync } from "node:zlib";
import { load as parse, dump as stringify } from "js-yaml";
import { describe, expect, test } from "vitest";
import { recordToLine } from "./index.ts";
import { fixture, ledgersOf, parseLines, read, tarOf, toLines, WATCH, zipOf } from "./testing/index.ts";

const SNAPSHOT = fixture("snapshot.yaml");
const list = parse(SNAPSHOT);
const indented = (value) => `${JSON.stringify(value, null, 4)}\n`;
const utf16 = (text) => Buffer.from(`\ufeff${text.replaceAll("\n", "\r\n")}`, "utf16le");

const typedLists = ["Job", "Pod", "Event"].map((kind) => {
  const items = list.items.filter((item) => item.kind === kind);
  const bare = items.map(({ apiVersion: _, kind: __, ...rest }) => rest);
  return { items: bare, kind: `${kind}List`, apiVersion: items[0].apiVersion, metadata: {} };
});

const BUNDLE = {
  "namespaces/ml/batch/jobs.yaml": stringify(typedLists[0]),
  "cluster-resources/pods/ml.json": indented(typedLists[1]),
  "cluster-resources/events/ml.json": indented(typedLists[2].items),
  "namespaces/ml/pods/train/main/logs/current.log": '{"metadata": "epoch 1"\n',
  "version.txt": "1.34",
};

describe.each([
  ["a watch", WATCH],
  ["a YAML dump", SNAPSHOT],
  ["a JSON dump", indented(list)],
  ["an audit log", fixture("audit.log")],
])("%s", (_, text) => {
  test.each(
    Object.entries({
      gzip: gzipSync,
      zstd: zstdCompressSync,
      "zstd in several frames": (text) =>
        Buffer.concat([text.slice(0, 999), text.slice(999)].map((part) => zstdCompressSync(part))),
      "a byte order mark": (plain) => `\ufeff${plain}`,
      CRLF: (plain) => plain.replaceAll("\n", "\r\n"),
      "UTF-16 from PowerShell": utf16,
      "big-endian UTF-16": (plain) => utf16(plain).swap16(),
      "blank lines around it": (plain) => `\n\n${plain}\n\n`,
      "no last line end": (plain) => plain.trimEnd(),
    }),
  )("gives the same records with %s", async (_, save) => {
    const clean = await read(text);
    expect(clean.records.length).toBeGreaterThan(5);
    expect(await read(save(text))).toEqual(clean);
  });
});

test.each(
  Object.entries({
    "a JSON List": () => indented(list),
    "a bare array": () => JSON.stringify(list.items),
    "YAML documents": () => list.items.map((item) => stringify(item)).join("---\n"),
    "kubectl get -w": () => list.items.map(indented).join(""),
    "typed lists whose items have no kind": () => typedLists.map(indented).join(""),
    "cluster-info dump": () =>
      typedLists
        .map(indented)
        .join(
          '==== START logs for container main of pod ml/train ====\n{"kind": "Job"\n==== END logs for container main of pod ml/train ====\n',
        ),
    "a bundle's folder": () => BUNDLE,
    "a bundle's .tar.gz": async () => gzipSync(await tarOf(BUNDLE)),
    "a bundle's .zip": () => zipOf(BUNDLE),
    "a .tar.gz in a .zip": async () => zipOf({ "inner.tar.gz": gzipSync(await tarOf(BUNDLE)) }),
    "the same dump twice": () => ({ "a.yaml": SNAPSHOT, "b.json": indented(list) }),
  }),
)("%s gives the ledger of the YAML dump", async (_, make) => {
  const expected = await ledgersOf(SNAPSHOT);
  expect(expected[0].totalsMs.blocked).toBeGreaterThan(0);
  expect(await ledgersOf(await make())).toEqual(expected);
});

test("files in a bundle that are no objects are counted", async () => {
  expect((await read(BUNDLE)).warnings).toEqual(["skipped 2 files without Kubernetes objects"]);
});

test("a watch and a later dump give the watch's totals", async () => {
  const [[alone], [merged]] = [await ledgersOf(WATCH), await ledgersOf({ a: SNAPSHOT, "b.jsonl": WATCH })];
  expect(merged.totalsMs).toEqual(alone.totalsMs);
});

test("Events alone still tell of the wait, in either API", async () => {
  const events = list.items.filter(({ kind }) => kind === "Event");
  const newer = events.map(({ involvedObject, message, firstTimestamp, lastTimestamp, count, ...rest }) => ({
    ...{ ...rest, apiVersion: "events.k8s.io/v1", regarding: involvedObject, note: message },
    ...{ deprecatedFirstTimestamp: firstTimestamp, deprecatedLastTimestamp: lastTimestamp, deprecatedCount: count },
  }));
  const [[whole], fromEvents] = [await ledgersOf(WATCH), await ledgersOf(toLines(events))];
  expect(Math.abs(fromEvents[0].totalsMs.blocked - whole.totalsMs.blocked)).toBeLessThanOrEqual(1000);
  expect(await ledgersOf(toLines(newer))).toEqual(fromEvents);
  expect(await ledgersOf(toLines(events.map(({ apiVersion: _, kind: __, ...exported }) => exported)))).toEqual(
    fromEvents,
  );
});

test("records read back from their lines", async () => {
  const { records } = await read(WATCH);
  records.push({ type: "TICK", cluster: "eu", fromMs: 1000, atMs: 2000 });
  expect((await read(records.map(recordToLine).join("\n"))).records).toEqual(records);
});

describe("audit logs", () => {
  const entries = parseLines(fixture("audit.log"));
  const totalsOf = async (content) => (await ledgersOf(content)).map(({ uid, totalsMs }) => ({ uid, totalsMs }));

  const gke = ({ auditID, stageTimestamp, verb, objectRef: at, requestObject, responseObject, responseStatus }) => {
    const path = [
      at.apiGroup ?? "core",
      at.apiVersion,
      "namespaces",
      at.namespace,
      at.resource,
      at.name,
      at.subresource,
    ];
    const resourceName = path.filter(Boolean).join("/");
    const status = responseStatus.code < 300 ? {} : { code: 7 };
    const protoPayload = {
      methodName: `io.k8s.${verb}`,
      resourceName,
      request: requestObject,
      response: responseObject,
    };
    return { insertId: auditID, timestamp: stageTimestamp, protoPayload: { ...protoPayload, status } };
  };

  test.each(
    Object.entries({
      "GKE, newest first": () => indented(entries.map(gke).reverse()),
      EKS: () => indented({ events: entries.map((entry) => ({ timestamp: 0, message: JSON.stringify(entry) })) }),
      AKS: () =>
        toLines(entries.map((entry) => ({ category: "kube-audit", properties: { log: JSON.stringify(entry) } }))),
      "a log with only the patches of pods/status": () =>
        toLines(
          entries.map((entry) =>
            entry.objectRef.subresource === "status" && entry.objectRef.resource === "pods"
              ? { ...entry, responseObject: undefined }
              : entry,
          ),
        ),
    }),
  )("%s gives the plain log's totals", async (_, make) => {
    const expected = await totalsOf(toLines(entries));
    expect(expected[0].totalsMs.running).toBeGreaterThan(0);
    expect(await totalsOf(make())).toEqual(expected);
  });

  test("refused and dry-run requests change nothing", async () => {
    const { objectRef, ...created } = entries.find(
      (entry) => entry.verb === "create" && entry.objectRef.resource === "jobs",
    );
    const deletion = { ...created, objectRef, verb: "delete", requestObject: {}, responseObject: { kind: "Status" } };
    const refused = { ...deletion, auditID: "refused", responseStatus: { code: 403 } };
    const rehearsed = { ...deletion, auditID: "rehearsed", requestURI: `${created.requestURI}&dryRun=All` };
    expect(await totalsOf(toLines([...entries, refused, rehearsed]))).toEqual(await totalsOf(toLines(entries)));
  });

  test("at the Metadata level, the message names a policy that is enough", async () => {
    const thin = entries.map(({ requestObject: _, responseObject: __, ...entry }) => ({ ...entry, level: "Metadata" }));
    await expect(read(toLines(thin))).rejects.toThrow("level RequestResponse");
  });
});

test("the time in which a saved watch had failed is unknown", async () => {
  const lines = parseLines(WATCH);
  const [[whole], failure] = [await ledgersOf(WATCH), { type: "ERROR", object: { kind: "Status", code: 410 } }];
  const before = lines.filter(({ time }) => Date.parse(time) < whole.createdAtMs + 20_000);
  const relisted = { ...lines.findLast(({ object }) => object.kind === "Job"), type: "ADDED" };
  const [{ totalsMs, outcome }] = await ledgersOf(toLines([...before, failure, relisted]));
  expect(outcome.result).toBe("succeeded");
  expect(totalsMs.blocked).toBeLessThanOrEqual(20_000);
  expect(totalsMs.unknown).toBeGreaterThan(45_000);
});

test("a large file, which is read into buffers that are used again, gives the records of its gzip", async () => {
  const { object, ...first } = parseLines(WATCH)[0];
  const wide = toLines([{ ...first, object: { ...object, padding: "x".repeat(700_000) } }]);
  const text = Array.from(
    { length: 120 },
    (_, copy) => WATCH.replaceAll("train", `train${copy}`) + (copy % 20 ? "" : wide),
  ).join("");
  expect(text.length).toBeGreaterThan(10 << 20);
  expect(JSON.stringify(await read(text))).toBe(JSON.stringify(await read(gzipSync(text, { level: 1 }))));
});

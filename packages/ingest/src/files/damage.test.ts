import { gzipSync, zstdCompressSync } from "node:zlib";
import { UserError } from "@jobclock/engine";
import * as fc from "fast-check";
import { load as parse } from "js-yaml";
import { expect, test } from "vitest";
import { fixture, parseLines, read, tarOf, toLines, WATCH, zipOf } from "./testing/index.ts";

const lines = WATCH.trimEnd().split("\n");
const withLine = (number, line) => `${lines.with(number - 1, line).join("\n")}\n`;
const check = (numRuns, ...args) => fc.assert(fc.property(...args), { seed: 4, numRuns });

test("a last line that is cut anywhere is read up to the cut, with a warning", async () => {
  const { records } = await read(WATCH);
  await check(40, fc.integer({ min: 2, max: lines.at(-1).length - 1 }), async (cut) => {
    expect(await read(WATCH.slice(0, -cut))).toEqual({
      records: records.slice(0, -1),
      warnings: [`input:${lines.length}: the input is cut short here; read up to the cut`],
    });
  });
});

test("a line in the middle that is cut anywhere is an error with its number, and --skip-bad reads the rest", async () => {
  const { records } = await read(WATCH);
  await check(60, fc.integer({ min: 1, max: lines[4].length - 1 }), async (cut) => {
    const damaged = withLine(5, lines[4].slice(0, cut));
    await expect(read(damaged)).rejects.toThrow(/input:5: not valid JSON/);
    const skipping = await read(damaged, { skipBad: true });
    expect(skipping.records).toEqual(records.toSpliced(4, 1));
    expect(skipping.warnings.at(-1)).toBe("skipped 1 damaged part of the input");
  });
});

test("a cut line that runs on into the next never passes for one record", async () => {
  const start = lines[4].indexOf('"managedFields"');
  await check(100, fc.integer({ min: start, max: start + 300 }), fc.nat(lines.length - 1), async (cut, next) => {
    await expect(read(withLine(5, lines[4].slice(0, cut) + lines[next]))).rejects.toThrow(/input:5: /);
  });
});

test("brackets and look-alikes around managedFields change nothing", async () => {
  const [record] = parseLines(WATCH).filter(({ object }) => object.kind === "Job");
  const { metadata } = record.object;
  const labels = { a: '"managedFields":[{"manager"', b: "]" };
  const recordWith = (more) =>
    toLines([{ ...record, object: { ...record.object, metadata: { ...metadata, ...more, labels } } }]);
  const expected = await read(recordWith({ managedFields: undefined }));
  expect(expected.records[0].object.metadata.labels).toEqual(labels);
  for (const key of ["f:a", 'k:{"name":"]"}', "]},", "]"]) {
    expect(await read(recordWith({ managedFields: [{ fieldsV1: { [key]: {} } }] }))).toEqual(expected);
  }
});

const bomb = ["a: &a0 [x, x, x, x, x, x, x, x, x, x]"];
for (let level = 1; level < 10; level++) bomb.push(`a${level}: &a${level} [${Array(10).fill(`*a${level - 1}`)}]`);

test.each([
  ["kubectl's table", () => "NAME    STATUS   AGE\ntrain   Failed   7m\n", /use -o json/],
  ["the folder of a log", () => ({ "1.log": "JCLK\0", lock: "" }), /jobclock replay --log/],
  ["a folder with a near miss", () => ({ "a.txt": "notes", "b.txt": "No resources found\n" }), /b.txt: kubectl found/],
  ["an empty file", () => "", /it is empty/],
  ["other JSON", () => '{"hello": "world"}', /no Kubernetes objects/],
  [
    "bad YAML",
    () => "apiVersion: v1\nkind: Pod\nmetadata:\n  name: [\nspec: {}\nstatus: {}\n",
    /input:\d: not valid YAML/,
  ],
  ["a time with no zone", () => withLine(3, lines[2].replace(/Z"/, '"')), /input:3: "time" is not a time with a zone/],
  ["a huge record", () => `{"kind":"Pod","a":"${"x".repeat(33 << 20)}"}\n`, /larger than the limit of 32 MiB/],
  ["deep JSON", () => `{"kind":"Pod","a":${"[".repeat(100_000)}`, /deeper than the limit of 200/],
  ["deep YAML", () => `apiVersion: v1\na: ${"[".repeat(100_000)}\n`, /deeper than the limit of 200/],
  ["YAML aliases that multiply", () => `apiVersion: v1\n${bomb.join("\n")}\n`, /aliases expand past the limit/],
  ["a flood of empty values", () => gzipSync(gzipSync(Buffer.alloc(30 << 20, "{}\n"))), /over 500000 of its values/],
  [
    "zstd whose second frame starts with damage",
    () => Buffer.concat([zstdCompressSync(WATCH), zstdCompressSync(WATCH).fill(7, 0, 2)]),
    /its last \d+ bytes are not zstd/,
  ],
  ["layers of gzip", () => [...Array(7)].reduce((inner) => gzipSync(inner), WATCH), /deeper than the limit of 6/],
])("%s is refused in one line", async (_, make, message) => {
  await expect(read(make())).rejects.toThrow(message);
});

const SAMPLES = {
  "a watch": () => lines.slice(0, 6).join("\n"),
  YAML: () => fixture("snapshot.yaml"),
  "an indented List": () => JSON.stringify(parse(fixture("snapshot.yaml")), null, 2),
  "an audit log": () => fixture("audit.log"),
  gzip: () => gzipSync(WATCH),
  zstd: () => zstdCompressSync(lines.slice(0, 3).join("\n")),
  tar: () => tarOf({ "a.jsonl": lines[0], "b.jsonl": lines[1] }),
  zip: () => zipOf({ "a.jsonl": lines[0], "b.jsonl": lines[1] }),
};

const edits = fc.array(
  fc.record({
    at: fc.noBias(fc.nat(1 << 20)),
    drop: fc.constantFrom(0, 1, 1, 20, 5000),
    put: fc.constantFrom("", '"', "\\", "\n", "{", "}", "[", "]", ",", ":", "null", "- ", "\0", "\xff"),
  }),
  { minLength: 1, maxLength: 4 },
);

test.each(Object.entries(SAMPLES))(
  "random edits of %s give records or a message, and never a crash",
  async (_, make) => {
    const sample = Buffer.from(await make());
    await check(80, edits, fc.boolean(), async (changes, skipBad) => {
      let bytes = sample;
      for (const { at, drop, put } of changes) {
        const where = at % Math.max(1, bytes.length);
        bytes = Buffer.concat([bytes.subarray(0, where), Buffer.from(put, "latin1"), bytes.subarray(where + drop)]);
      }
      await read(bytes, { skipBad }).catch((error) => expect(error, error.stack).toBeInstanceOf(UserError));
    });
  },
);

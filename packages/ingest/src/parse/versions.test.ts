import { readdirSync, readFileSync } from "node:fs";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { slim } from "../redact/slim.ts";
import { writtenAtMs } from "../watch/late.ts";
import { managedFieldsIn } from "./managed-fields.ts";
import { slimVersion, VersionParser } from "./versions.ts";

const INCIDENTS = new URL("../../../../fixtures/incidents/", import.meta.url);
const watches = readdirSync(INCIDENTS).map((name) =>
  readFileSync(new URL(`${name}/watch.jsonl`, INCIDENTS), "utf8")
    .trimEnd()
    .split("\n"),
);

const unlessRefused = (parse) => {
  try {
    return parse();
  } catch {}
};

/** It must give what a full parse does, or refuse as that does. Tells whether the spec was passed over. */
function parsesAlike(parser, line) {
  const [quick, full] = [unlessRefused(() => parser.parse(line)), unlessRefused(() => JSON.parse(line))];
  expect(quick && { ...quick, object: slimVersion(quick.object ?? {}) }).toEqual(
    full && { ...full, object: slim(full.object) },
  );
  return Object.getOwnPropertySymbols(quick?.object ?? {}).length > 0;
}

test("a recorder's parser gives the time of the last write that a full parse does", () => {
  const parser = new VersionParser({ keepsLastWrite: true });
  const timesBy = (parse) => watches.flat().map((line) => writtenAtMs(parse(line).object));
  const times = timesBy(JSON.parse);
  expect(times.filter(Boolean).length).toBeGreaterThan(0.95 * times.length);
  expect(timesBy((line) => parser.parse(line))).toEqual(times);
});

test("nearly every recorded version takes the shortcut, and gives what a full parse does", () => {
  const parser = new VersionParser();
  const lines = watches.flat().filter((line) => !line.includes('"kind":"Event"'));
  expect(lines.filter((line) => parsesAlike(parser, line)).length).toBeGreaterThan(0.95 * lines.length);
});

const LOOK_ALIKES = [
  '"spec":{"a":1},',
  '"status":{},',
  '"labels":{"a":"b"},',
  '"uid":"u",',
  '"__proto__":{"uid":1},',
  '"a":{"b":{},"spec":{},"status":{}},',
  '"metadata":{},',
  '"object":{"a":1},',
  '"a":"},\\"spec\\":{",',
];
const SCRAPS = ["", '"', "\\", "{", "}", "]", ",", "0", " ", "é"];
const edit = fc.record({
  line: fc.nat(),
  at: fc.noBias(fc.nat()),
  change: fc.oneof(
    fc.record({ member: fc.constantFrom(...LOOK_ALIKES) }),
    fc.record({ drop: fc.constantFrom(0, 1, 30), put: fc.constantFrom(...SCRAPS) }),
  ),
});

/** Leaves managedFields alone: they are passed over unread, with or without the shortcut. */
function edited(line, { at, change: { member, drop = 0, put } }) {
  const { start, end } = managedFieldsIn(line) ?? {};
  const places = Array.from(line.matchAll(member ? /(?<=[{,])"\w+":/g : /[{}",]/g), ({ index }) => index);
  const outside = places.filter((place) => !(place + drop >= start && place <= end));
  const place = outside[at % outside.length];
  return line.slice(0, place) + (member ?? put) + line.slice(place + drop);
}

test("with look-alikes and damage anywhere, the shortcut gives what a full parse does", async () => {
  const versions = watches.map((lines) => lines.filter((line) => !line.includes('"kind":"Event"')).slice(0, 12));
  let taken = 0;
  const property = fc.property(
    fc.nat(versions.length - 1),
    fc.array(edit, { maxLength: 20, size: "max" }),
    (watch, edits) => {
      const lines = [...versions[watch]];
      for (const one of edits) lines[one.line % lines.length] = edited(lines[one.line % lines.length], one);
      const parser = new VersionParser();
      for (const line of lines) if (parsesAlike(parser, line) && !versions[watch].includes(line)) taken++;
    },
  );
  await fc.assert(property, { seed: 19, numRuns: 300 });
  expect(taken).toBeGreaterThan(300);
});

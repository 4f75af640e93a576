import { readdirSync, readFileSync } from "node:fs";
import fc from "fast-check";
import { expect, test } from "vitest";
import { slim } from "../../redact/slim.ts";
import { managedFieldsIn } from "./managed-fields.ts";
import { slimVersion, VersionParser } from "./versions.ts";

const INCIDENTS = new URL("../../../../../fixtures/incidents/", import.meta.url);
const watches = readdirSync(INCIDENTS).map((name) =>
  readFileSync(new URL(`${name}/watch.jsonl`, INCIDENTS), "utf8")
    .trimEnd()
    .split("\n"),
);

/** Tells whether the shortcut was taken. If so, it must give what a full parse does. */
function parsesAlike(parser, line) {
  const managed = managedFieldsIn(line);
  let quick;
  try {
    quick = managed && parser.parse(line, managed);
  } catch {}
  if (!quick) return false;
  const full = JSON.parse(line);
  expect({ ...quick, object: slimVersion(quick.object) }).toEqual({ ...full, object: slim(full.object) });
  return true;
}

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

test("with look-alikes and damage anywhere, the shortcut gives what a full parse does, or nothing", () => {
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
  fc.assert(property, { seed: 19, numRuns: 300 });
  expect(taken).toBeGreaterThan(300);
});

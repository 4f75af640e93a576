import { expect, test } from "vitest";
import { ChangeFilter } from "./change-filter.ts";

let version = 0;
const seen = (type, phase) => ({
  type,
  object: { kind: "Pod", metadata: { name: "a", uid: "u", resourceVersion: `${++version}` }, status: { phase } },
});

function newsAmong(...records) {
  const filter = new ChangeFilter();
  return records.map((record) => filter.isNews(record));
}

test("an update that changes only the resourceVersion is no news, and a change back is", () => {
  const phases = ["Pending", "Pending", "Running", "Pending"];
  expect(newsAmong(...phases.map((phase) => seen("MODIFIED", phase)))).toEqual([true, false, true, true]);
});

test("a list or a deletion is news even when nothing changed, since it shows whether the object exists", () => {
  const types = ["ADDED", "MODIFIED", "LISTED", "DELETED"];
  expect(newsAmong(...types.map((type) => seen(type, "Running")))).toEqual([true, true, true, true]);
});

test("a change back to what was there before a list is news", () => {
  const records = [seen("MODIFIED", "Pending"), seen("LISTED", "Running"), seen("MODIFIED", "Pending")];
  expect(newsAmong(...records)).toEqual([true, true, true]);
});

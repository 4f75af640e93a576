import { expect, test } from "vitest";
import { msAt, tick } from "../../../server/src/testing/service.ts";
import { engineGroup } from "../testing/engines.ts";

test("a replica hears of a recorder's blind spots, though its time stands still, and of their end", () => {
  const engines = engineGroup(2);
  const heard = [];
  engines.mirror.onChange((_, { records }) => heard.push(...records));
  const blindAt = (seconds) => ({ atMs: msAt(seconds), spots: [{ why: "unauthorized" }] });
  for (const record of [tick(0, 9), ...[15, 16].map((at) => ({ ...tick(9, 9), blind: blindAt(at) })), tick(9, 20)]) {
    engines.append([record]);
    engines.commit();
  }
  expect(heard.map(({ blind }) => blind)).toEqual([undefined, blindAt(15), blindAt(16), undefined, undefined]);
  expect(heard.at(-1).atMs).toBe(msAt(20));
});

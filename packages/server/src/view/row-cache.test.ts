import { Fold, ledgerOf } from "@jobclock/engine";
import { expect, test } from "vitest";
import { job, msAt } from "../testing/service.ts";
import { RowCache } from "./row-cache.ts";

test("a workload that has no row gets one though the time for deriving is up, and a change then waits", () => {
  const fold = new Fold();
  for (const record of job("train").runs()) fold.apply(record);
  const vouchedToMs = () => msAt(60);
  const cache = new RowCache({ policy: {}, vouchedToMs, ledgerOf: (id) => ledgerOf(fold.factsOf(id), vouchedToMs()) });
  cache.markChanged(fold.workloads(), msAt(0));
  expect(cache.derive(0)).toMatchObject({ rows: [{ name: "train" }], isBehind: false });
  cache.markChanged(fold.workloads(), msAt(1));
  expect(cache.derive(0)).toMatchObject({ rows: [], isBehind: true });
});

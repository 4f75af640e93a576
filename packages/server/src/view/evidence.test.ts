import { Fold, ledgerOf } from "@jobclock/engine";
import { expect, test } from "vitest";
import { job, msAt } from "../testing/service.ts";
import { evidenceFinder } from "./evidence.ts";

test.each([undefined, "", "v7", "12"])(
  "a record with the resourceVersion %j is found by its evidence",
  async (version) => {
    const records = job("train").blocked();
    const fold = new Fold();
    for (const record of records) {
      record.object.metadata.resourceVersion = version;
      fold.apply(record);
    }
    const ledger = ledgerOf(fold.factsOf({ cluster: "default", uid: "train" }), msAt(60));
    const found = await evidenceFinder({ read: () => [{ records }] })(ledger, ledger.intervals[0].evidence);
    expect(found).toEqual({ records: [records[1]], missing: [] });
  },
);

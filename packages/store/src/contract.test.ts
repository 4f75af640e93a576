import { ledgerOf, observe } from "@jobclock/engine";
import { describe } from "vitest";
import { FoldedLog } from "./folded/folded-log.ts";
import { PackingFold } from "./memory/packing-fold.ts";
import { ledgersInFolded, ledgersInMirror, namesIn, storeContract } from "./testing/contract.ts";
import { engineGroup } from "./testing/engines.ts";
import { newLog, write } from "./testing/logs.ts";

describe("in memory", () =>
  storeContract(() => {
    const workloads = new PackingFold();
    return {
      run(batches) {
        for (const record of batches.flat()) workloads.merge(observe(record));
      },
      ledgers: (atMs) => [...workloads].flatMap((facts) => ledgerOf(facts, atMs) ?? []),
      inMemory: () => namesIn(workloads.fold),
      parts: () => [...workloads.fold.save()].length,
    };
  }));

describe("in SQLite", () =>
  storeContract(() => {
    const log = newLog();
    async function reading(use) {
      const folded = await FoldedLog.open(log, { role: "reader" });
      const result = use(folded);
      await folded.close();
      return result;
    }
    return {
      run: (batches) => write(log, ...batches),
      ledgers: (atMs) => reading((folded) => ledgersInFolded(folded, atMs)),
      inMemory: () => reading(({ fold }) => namesIn(fold)),
      parts: () => reading(({ fold }) => [...fold.save()].length),
    };
  }));

// test/system/kafka-store.test.ts does the same through a broker.
describe("in Kafka's engines", () =>
  storeContract(() => {
    const group = engineGroup(3);
    return {
      run(batches) {
        group.restart();
        for (const [index, records] of batches.entries()) {
          group.append(records);
          if (index % 5 === 0) group.commit();
        }
        group.settle();
      },
      ledgers: (atMs) => ledgersInMirror(group.newReplica(), atMs),
      inMemory: () => namesIn(group.mirror.fold),
      parts: () => group.states.reduce((sum, state) => sum + state.size, 0),
    };
  }));

import { summariesOf } from "@jobclock/projections/summary";
import { describe } from "vitest";
import { Projector } from "../projector/projector.ts";
import { SqliteStore } from "../sqlite/sqlite-store.ts";
import { checkedLedgers, namesIn, storeContract } from "../testing/contract.ts";
import { PipelinedStore } from "./pipelined-store.ts";
import { TASKS } from "./tasks.ts";

/** Does its tasks on this thread, and fails at some. */
function unreliableThread() {
  let turn = 0;
  return {
    async run(task, input) {
      if (++turn % 4 === 3) throw new Error("the thread has died");
      const json = JSON.stringify(await TASKS[task](input));
      return () => JSON.parse(json);
    },
    close() {},
  };
}

describe("behind a pipeline", () =>
  storeContract(() => {
    const sqlite = new SqliteStore();
    const store = new PipelinedStore(sqlite, 2);
    const projector = new Projector(store);
    return {
      async run(batches) {
        store.open(unreliableThread(), 0);
        for (const [index, records] of batches.entries()) {
          projector.apply({ records });
          if (index % 7 === 0) await store.catchUp(1);
        }
        await store.drain();
        store.close();
      },
      ledgers: (atMs) =>
        checkedLedgers(
          projector.workloads(),
          [...summariesOf(projector.inMemory(), atMs), ...sqlite.summaries()],
          atMs,
        ),
      inMemory: () => namesIn(projector.fold),
      parts: () => [...projector.fold.save()].length,
    };
  }));

import { availableParallelism } from "node:os";
import { type Observation, observe } from "@jobclock/engine";
import type { Log, PackedBatch, Position } from "@jobclock/log";
import { HelperThread } from "./helper-thread.ts";
import { BATCH_RECORDS_FOR_THREAD_MIN, BATCHES_AHEAD_MAX, THREAD_FROM_RECORDS } from "./limits.ts";
import { TASKS } from "./tasks.ts";

export interface Observed {
  observations: Observation[];
  position: Position;
}

async function* sharedWithThread(batches: AsyncIterable<PackedBatch>): AsyncGenerator<Observed> {
  const thread = new HelperThread();
  const ahead: (() => Promise<Observed>)[] = [];
  let records = 0;
  try {
    for await (const { payload, count, position } of batches) {
      records += count;
      const isWorthIt = records > THREAD_FROM_RECORDS && count >= BATCH_RECORDS_FOR_THREAD_MIN;
      // A copy, since the payload is a view of its whole segment.
      const sent = isWorthIt && !thread.isBusy && thread.run("observe", new Uint8Array(payload));
      // Its failure is raised in its turn.
      if (sent) sent.catch(() => undefined);
      ahead.push(async () => ({ observations: sent ? (await sent)() : await TASKS.observe(payload), position }));
      if (ahead.length > BATCHES_AHEAD_MAX) yield (ahead.shift() as () => Promise<Observed>)();
    }
    for (const next of ahead) yield next();
  } finally {
    thread.close();
  }
}

/** What a log's records say, batch by batch. A large log on files is unpacked on two threads. */
export async function* observeLog(log: Log): AsyncGenerator<Observed> {
  if (log.readPacked && availableParallelism() > 1) return yield* sharedWithThread(log.readPacked());
  for await (const { records, position } of log.read()) {
    yield { observations: records.map((record) => observe(record)), position };
  }
}

import { availableParallelism } from "node:os";
import { setImmediate } from "node:timers/promises";
import type { WorkloadFacts } from "@jobclock/engine";
import { PackedLines } from "../memory/packed-lines.ts";
import { HelperThread } from "../threads/helper-thread.ts";
import { type Drawing, type LedgerLine, linesOf } from "../threads/ledger-line.ts";
import {
  BLOCK_CHARACTERS_MIN,
  OBJECTS_PER_BATCH,
  ONLY_THREAD_FROM_WORKLOADS,
  PACKED_FROM_WORKLOADS,
  THREADS_FROM_WORKLOADS,
  THREADS_MAX,
} from "./limits.ts";

function* batchesOf(workloads: Iterable<WorkloadFacts>): Iterable<WorkloadFacts[]> {
  let batch: WorkloadFacts[] = [];
  let objects = 0;
  for (const facts of workloads) {
    batch.push(facts);
    objects += facts.objects.length;
    if (objects < OBJECTS_PER_BATCH) continue;
    yield batch;
    batch = [];
    objects = 0;
  }
  if (batch.length) yield batch;
}

/**
 * The ledgers of these workloads as JSON, in no order. Many are shared with other threads, which pass back only that text.
 * Once there are many, it is kept compressed until it is asked for.
 */
export async function drawAsJson(
  workloads: Iterable<WorkloadFacts>,
  drawing: Drawing,
): Promise<LedgerLine<() => string>[]> {
  const packed = new PackedLines(BLOCK_CHARACTERS_MIN);
  const drawn: LedgerLine<() => string>[] = [];
  let packedCount = 0;
  const keep = (lines: LedgerLine[]) => {
    for (const { json, ...line } of lines) drawn.push({ ...line, json: () => json });
    if (drawn.length < PACKED_FROM_WORKLOADS) return;
    for (const line of drawn.slice(packedCount)) line.json = packed.read.bind(packed, packed.add(line.json()));
    packedCount = drawn.length;
  };
  const length = Math.min(availableParallelism() - 1, THREADS_MAX);
  const threads = Array.from({ length }, () => new HelperThread());
  const sharedFrom = length > 1 ? THREADS_FROM_WORKLOADS : ONLY_THREAD_FROM_WORKLOADS;
  const answers: Promise<void>[] = [];
  try {
    for (const batch of batchesOf(workloads)) {
      const isShared = drawn.length >= sharedFrom && threads.length > 0;
      const thread = isShared && threads.find(({ isBusy }) => !isBusy);
      if (thread) {
        const answer = thread.run("draw", { workloads: JSON.stringify(batch), drawing }).then((lines) => keep(lines()));
        // Its failure is raised at the end.
        answer.catch(() => undefined);
        answers.push(answer);
      } else keep(linesOf(batch, drawing));
      // Lets the answers of other threads in.
      if (isShared) await setImmediate();
    }
    await Promise.all(answers);
    return drawn;
  } finally {
    for (const thread of threads) thread.close();
  }
}

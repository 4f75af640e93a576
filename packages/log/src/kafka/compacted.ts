import { getOrAdd, UserError } from "@jobclock/engine";
import type { Fetched, Offsets, StoredMessage } from "./broker.ts";
import type { Session } from "./session.ts";

/** A compacted topic's messages from these offsets to its end, which it moves them to. */
export async function* messagesToEnd(
  session: Session,
  topic: string,
  from: Offsets,
  waitMs = 0,
): AsyncGenerator<{ partition: number; messages: StoredMessage[] }> {
  const ends = new Map<number, number>();
  const behind = new Map(from);
  async function fetchFrom(offsets: Offsets, patienceMs = 0): Promise<Fetched[]> {
    const fetched = await session.fetch(topic, offsets, patienceMs);
    if (!fetched) throw new UserError(`the topic ${topic} has lost messages: was it deleted or truncated?`);
    return fetched;
  }
  const isStuck = ({ partition, next, end }: Fetched) => next < end && next === from.get(partition);
  // Compaction leaves empty batches of transactions, whose offsets a fetch does not tell. A partition can also come
  // back empty because others filled the answer, which asking for it alone rules out.
  async function pastEmptyBatch(stuck: Fetched): Promise<Fetched> {
    const [alone] = await fetchFrom(new Map([[stuck.partition, stuck.next]]));
    return alone && isStuck(alone) ? { ...alone, next: alone.next + 1 } : (alone ?? stuck);
  }

  while (behind.size > 0) {
    for (const answer of await fetchFrom(behind, ends.size === 0 ? waitMs : 0)) {
      const { partition, messages, next, end } = isStuck(answer) ? await pastEmptyBatch(answer) : answer;
      if (messages.length > 0) yield { partition, messages };
      from.set(partition, next);
      behind.set(partition, next);
      if (next >= getOrAdd(ends, partition, () => end)) behind.delete(partition);
    }
  }
}

/** Brings `table` up to date with one partition, and returns the offset to go on from. Keys keep their first order. */
export async function readTable(
  session: Session,
  { topic, partition, offset = 0 }: { topic: string; partition: number; offset?: number },
  table: Map<string, Buffer>,
): Promise<number> {
  const offsets = new Map([[partition, offset]]);
  for await (const { messages } of messagesToEnd(session, topic, offsets)) {
    for (const { key, value } of messages) {
      // A copy, since the value is a view that would keep its whole fetch in memory.
      if (value) table.set(key, Buffer.from(value));
      else table.delete(key);
    }
  }
  return offsets.get(partition) ?? offset;
}

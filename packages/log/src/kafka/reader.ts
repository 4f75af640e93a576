import { UserError } from "@jobclock/engine";
import type { Batch, ReadOptions } from "../log.ts";
import type { ClientOptions, Fetched, StoredMessage } from "./broker.ts";
import { Cursor } from "./cursor.ts";
import { CLOCK_ERROR_MS_MAX, FETCH_WAIT_MS_MAX } from "./limits.ts";
import type { Envelope } from "./message.ts";
import { placesIn, positionOf } from "./position.ts";
import { partitionOfNamespace } from "./router.ts";
import { Session } from "./session.ts";
import type { Layout } from "./topics.ts";

/** The next messages of each cursor's partition. A cursor that retention has overtaken is moved up first. */
export async function fetchAt(session: Session, topic: string, cursors: Cursor[], waitMs = 0): Promise<Fetched[]> {
  const fetched = await session.fetch(topic, new Map(cursors.map((at) => [at.partition, at.offset])), waitMs);
  if (fetched) return fetched;
  const partitions = cursors.map(({ partition }) => partition);
  const starts = await session.offsets(topic, partitions, "start");
  const ends = await session.offsets(topic, partitions, "end");
  for (const cursor of cursors) cursor.fitInto(starts.get(cursor.partition) ?? 0, ends.get(cursor.partition) ?? 0);
  return fetchAt(session, topic, cursors, waitMs);
}

interface Queue {
  cursor: Cursor;
  /** The next message last. */
  waiting: { message: StoredMessage; writtenAtMs: number; sequence: number }[];
}

/** The messages that the partitions have now, in the order in which they were written. */
async function* merged(session: Session, topic: string, cursors: Cursor[]): AsyncGenerator<[Cursor, StoredMessage]> {
  // Ticks are taken from the first partition. Its end is asked for first, so all that they vouch for is in the others.
  const partitions = cursors.map(({ partition }) => partition);
  const firstEnd = await session.offsets(topic, partitions.slice(0, 1), "end");
  const ends = new Map([...(await session.offsets(topic, partitions, "end")), ...firstEnd]);
  const endOf = ({ partition }: Cursor) => ends.get(partition) ?? 0;
  const queues: Queue[] = cursors.map((cursor) => ({ cursor, waiting: [] }));
  for (;;) {
    const empty = queues.filter(({ cursor, waiting }) => waiting.length === 0 && cursor.offset < endOf(cursor));
    if (empty.length > 0) {
      const fetched = await fetchAt(
        session,
        topic,
        empty.map(({ cursor }) => cursor),
      );
      for (const { cursor, waiting } of empty) {
        const { messages = [], next = cursor.offset } = fetched.find((one) => one.partition === cursor.partition) ?? {};
        if (messages.length === 0) cursor.offset = next;
        for (const message of messages.toReversed()) {
          const { writtenAtMs = 0, sequence = 0 } = cursor.envelopeOf(message) ?? {};
          if (message.offset < endOf(cursor)) waiting.push({ message, writtenAtMs, sequence });
        }
        if (messages[0] && waiting.length === 0) cursor.offset = messages[0].offset;
      }
      continue;
    }
    const { cursor, waiting } = queues.reduce((first, other) => (comesBefore(other, first) ? other : first));
    const head = waiting.pop();
    if (!head) return;
    yield [cursor, head.message];
  }
}

function comesBefore(queue: Queue, other: Queue): boolean {
  const a = queue.waiting.at(-1);
  const b = other.waiting.at(-1);
  return a && b ? (a.writtenAtMs - b.writtenAtMs || a.sequence - b.sequence) < 0 : Boolean(a);
}

async function skipTo(session: Session, topic: string, cursors: Cursor[], fromMs: number): Promise<void> {
  const partitions = cursors.map(({ partition }) => partition);
  const offsets = await session.offsets(topic, partitions, Math.min(fromMs, Date.now()) - CLOCK_ERROR_MS_MAX);
  for (const cursor of cursors) cursor.offset = Math.max(cursor.offset, offsets.get(cursor.partition) ?? 0);
}

/** Every partition as one log, in which ticks, gaps and nodes come once. */
export async function* readBatches(client: ClientOptions, layout: Layout, options: ReadOptions): AsyncGenerator<Batch> {
  const { after, follow, during, cluster, namespace } = options;
  const { topic, location } = client.address;
  const places = after === undefined ? [] : placesIn(layout, after);
  if (!places) throw new UserError(`${location} is not the log that it was when reading began`);
  const all = layout.partitions.map((partition) => new Cursor(topic, partition, places[partition], client.warn));
  const only = cluster && namespace && partitionOfNamespace(cluster, namespace, all.length);
  const cursors = typeof only === "number" ? all.slice(only, only + 1) : all;
  const isWantedFrom = (cursor: Cursor) => (envelope: Envelope) =>
    (envelope.audience === "own" || (envelope.audience === "all" && cursor === cursors[0])) &&
    envelope.cluster === (cluster ?? envelope.cluster) &&
    !(during && (envelope.toMs < during.fromMs || envelope.fromMs > during.toMs));

  const session = new Session(client, follow && Number.POSITIVE_INFINITY, follow);
  try {
    if (during && during.fromMs > CLOCK_ERROR_MS_MAX) await skipTo(session, topic, cursors, during.fromMs);
    while (!follow?.aborted) {
      for await (const [cursor, message] of merged(session, topic, cursors)) {
        const step = await cursor.step(message, isWantedFrom(cursor));
        if (!step || step.envelope.cluster !== (cluster ?? step.envelope.cluster)) continue;
        const { epoch, sequence, writtenAtMs } = step.envelope;
        yield { records: step.records, epoch, sequence, writtenAtMs, era: 0, position: positionOf(layout, all) };
      }
      if (!follow) return;
      while ((await fetchAt(session, topic, cursors, FETCH_WAIT_MS_MAX)).every((one) => one.messages.length === 0));
    }
  } catch (error) {
    if (!follow?.aborted) throw error;
  } finally {
    session.close();
  }
}

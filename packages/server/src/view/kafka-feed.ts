import { UserError } from "@jobclock/engine";
import { type KafkaLog, openEngineTopics } from "@jobclock/log/kafka";
import { together } from "@jobclock/store";
import { Replica } from "@jobclock/store/kafka";
import { runLeaderElection } from "../recorder/leader-election.ts";
import type { Feed, FeedOptions } from "./feed.ts";

/** Joins the log's engines, and stands for recorder. Resolves once the fleet is whole, which recording does not wait for. */
export async function openKafkaFeed(
  log: KafkaLog,
  { recording, logger, onRecords, retention }: FeedOptions,
): Promise<Feed> {
  if (retention?.bytesMax !== undefined)
    throw new UserError("a Kafka log's size is bounded by its topic's retention.bytes: leave out --retain-size");
  const replica = new Replica(await openEngineTopics(log), { logger, onRecords, ageMsMax: retention?.ageMsMax });
  const stopping = new AbortController();
  let running = Promise.resolve();
  await new Promise<void>((onWhole, onFailure) => {
    running = together(stopping.signal, (signal) => [
      replica.run(onWhole, signal),
      ...(recording ? [runLeaderElection(log, recording, signal)] : []),
    ]);
    running.catch(onFailure);
  });
  return {
    view: replica.mirror,
    run(signal) {
      signal.addEventListener("abort", () => stopping.abort());
      return running;
    },
    async close() {
      stopping.abort();
      await Promise.allSettled([running]);
      replica.mirror.finished.close();
    },
  };
}

import type { Log } from "@jobclock/log";
import { FoldedLog, isKafka } from "@jobclock/store";
import { openFileRecorder } from "../recorder/file-recorder.ts";
import type { Feed, FeedOptions } from "./feed.ts";

async function openFollower(log: Log) {
  const folded = await FoldedLog.open(log, { role: "follower" });
  return { folded, run: (signal: AbortSignal) => folded.follow(signal), close: () => folded.close() };
}

/** Reads the log to its end. */
export async function openFeed(log: Log, options: FeedOptions): Promise<Feed> {
  if (isKafka(log)) return (await import("./kafka-feed.ts")).openKafkaFeed(log, options);
  const { folded, run, close } = await (options.recording
    ? openFileRecorder(log, options.recording)
    : openFollower(log));
  folded.onChange((_, { records }) => options.onRecords(records));
  return { view: folded, run, close };
}

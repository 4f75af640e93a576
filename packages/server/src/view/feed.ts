import type { LogRecord, WorkloadId } from "@jobclock/engine";
import type { Retention } from "@jobclock/log";
import type { News } from "@jobclock/store/kafka";
import type { Logger } from "../controllers/reconciler.ts";
import type { Recording } from "../recorder/run-leader.ts";
import type { LiveSourceOptions } from "./live-source.ts";

/** Every workload, and word of what changes. */
export interface View extends Pick<LiveSourceOptions, "fold" | "history"> {
  onChange(listener: (ids: WorkloadId[], news: News) => void): void;
  onRetire(listener: (ids: WorkloadId[]) => void): void;
}

/** A view, and whatever brings it new records. */
export interface Feed {
  view: View;
  /** Resolves after the signal, once all that was received is in the log. */
  run(signal: AbortSignal): Promise<void>;
  close(): Promise<void>;
}

export interface FeedOptions {
  recording: Recording | undefined;
  retention?: Retention | undefined;
  logger: Logger;
  /** Each new record that this process folds. */
  onRecords(records: LogRecord[]): void;
}

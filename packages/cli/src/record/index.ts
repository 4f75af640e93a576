import { ApiClient, retrying } from "@jobclock/kube";
import type { ActionOptions, RecorderOptions, RetentionOptions } from "@jobclock/server";
import { record } from "@jobclock/server/recorder";
import type { PolicyOptions } from "../options/audit.ts";
import { policyOf } from "../options/audit.ts";
import type { LogOptions } from "../options/log.ts";
import { stopOnSignal } from "../stop-signal.ts";
import { warn } from "../terminal.ts";
import { withLog } from "../with-log.ts";

export interface RecordOptions extends LogOptions, RecorderOptions, RetentionOptions, PolicyOptions, ActionOptions {}

const tell = (_fields: object, text: string): void => warn(text);

/** Runs until SIGINT or SIGTERM. */
export async function recordCluster(options: RecordOptions): Promise<void> {
  const api = await ApiClient.connect(options);
  // Once it records, it waits out any failure. At the start, one is more likely a mistake.
  await retrying(() => api.get("/apis", { timeoutMs: 10_000 }));
  const recording = { api, options, policy: policyOf(options), logger: { info: tell, warn: tell, error: tell } };

  await withLog(options.log, (log) => record(log, recording, () => stopOnSignal().signal));
}

import type { Log } from "@jobclock/log";
import { FoldedLog } from "@jobclock/store";
import { retentionOf } from "../settings.ts";
import { type Recording, runLeader } from "./run-leader.ts";

/** Takes the writer of a log on files, which has only one, and reads the log to its end. */
export async function openFileRecorder(log: Log, recording: Recording) {
  const writer = await log.openWriter({ cluster: recording.options.cluster });
  const retention = retentionOf(recording.options);
  const folded = await FoldedLog.open(log, { role: "writer", retention, cluster: recording.options.cluster }).catch(
    async (error) => {
      await writer.close();
      throw error;
    },
  );
  return {
    folded,
    /** Resolves after the signal, once all that was received is in the log. */
    run: (signal: AbortSignal) => runLeader({ ...recording, folded, writer: folded.feeding(writer) }, signal),
    close: () => writer.close().finally(() => folded.close()),
  };
}

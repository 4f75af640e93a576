import { UserError } from "@jobclock/engine";
import type { Log } from "@jobclock/log";
import { isKafka } from "@jobclock/store";
import { boundHeapGrowth } from "../heap/index.ts";
import { retentionOf } from "../settings.ts";
import { openFileRecorder } from "./file-recorder.ts";
import type { Recording } from "./run-leader.ts";

/** Records a cluster into a log. `whenToStop` is asked only once there is something to lose by a sudden end. */
export async function record(log: Log, recording: Recording, whenToStop: () => AbortSignal): Promise<void> {
  boundHeapGrowth();
  if (isKafka(log) && retentionOf(recording.options))
    throw new UserError(
      "a Kafka log keeps what its topic's retention.ms and retention.bytes say: give --retain to serve",
    );
  if (isKafka(log)) return (await import("./leader-election.ts")).runLeaderElection(log, recording, whenToStop());
  const recorder = await openFileRecorder(log, recording);
  await recorder.run(whenToStop()).finally(recorder.close);
}

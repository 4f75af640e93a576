import { createHash } from "node:crypto";
import { UserError } from "@jobclock/engine";
import { Lease } from "@jobclock/kube";
import { type KafkaLog, SupersededError } from "@jobclock/log/kafka";
import { FoldedLog, together } from "@jobclock/store";
import { APPEND_INTERVAL_MS, LAST_APPEND_MS_MAX } from "./limits.ts";
import { type Recording, runLeader } from "./run-leader.ts";

/** One term of office. The fold is fed from Kafka, and so has exactly what every other reader gets. */
async function serveTerm(log: KafkaLog, folded: FoldedLog, lease: Lease, recording: Recording, stop: AbortSignal) {
  const writer = await log.openWriter({ cluster: recording.options.cluster });
  try {
    // The writer has fenced the last leader, so nothing of that one's can come after this.
    await folded.catchUp(stop);
    if (stop.aborted) return;
    await together(stop, (signal) => {
      signal.addEventListener("abort", () => setTimeout(() => writer.close(), LAST_APPEND_MS_MAX).unref());
      const pace = { lingerMs: APPEND_INTERVAL_MS };
      return [
        runLeader({ ...recording, folded, writer, pace, mayAct: () => lease.isHeld }, signal),
        folded.follow(signal),
      ];
    });
  } finally {
    await writer.close();
  }
}

/** Records a cluster into Kafka whenever this process holds the cluster's Lease, and stands by in between. */
export async function runLeaderElection(log: KafkaLog, recording: Recording, stop: AbortSignal): Promise<void> {
  const { api, options, logger } = recording;
  const { cluster, leaseNamespace = api.namespace } = options;
  await log.check({ mayCreate: true });
  const digest = createHash("sha256").update(`${log.client.address.topic} ${cluster}`).digest("hex");
  const lease = new Lease(api, leaseNamespace, `jobclock-${digest.slice(0, 12)}`);
  const folded = await FoldedLog.open(log, { role: "follower", cluster, signal: stop });
  try {
    while (!stop.aborted) {
      const onWait = (why: string) => logger.info({ cluster }, `standing by: ${why}`);
      await together(stop, (signal) => [lease.acquire(onWait, signal), folded.follow(signal)]);
      if (stop.aborted) return;
      await together(stop, (signal) => [serveTerm(log, folded, lease, recording, signal), lease.keep(signal)]).catch(
        (error) => {
          // While the Lease is ours, a newer writer can only be another cluster under the same name.
          if (lease.isHeld || !(error instanceof SupersededError || error instanceof UserError)) throw error;
        },
      );
      if (!stop.aborted) logger.warn({ cluster }, "the Lease is lost, so recording is left to another");
    }
  } finally {
    await lease.release();
    await folded.close();
  }
}

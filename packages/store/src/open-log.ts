import { homedir } from "node:os";
import { join } from "node:path";
import { UserError } from "@jobclock/engine";
import type { Log } from "@jobclock/log";
import type { KafkaLog } from "@jobclock/log/kafka";

/** By its name, so that a log on files never loads the Kafka client. */
export const isKafka = (log: Log): log is KafkaLog => log.location.startsWith("kafka://");

/** A log in a folder has its cache beside it. One on Kafka has it with the user's other caches. */
export const userCacheRoot = (): string => join(process.env.XDG_CACHE_HOME || join(homedir(), ".cache"), "jobclock");

/** Opens what `--log` names. The caller closes it. */
export async function openLog(location: string, warn: (text: string) => void, cacheRoot?: string): Promise<Log> {
  const scheme = /^([a-z][a-z0-9+.-]*):\/\//i.exec(location)?.[1];
  if (scheme === "kafka") {
    const { KafkaLog } = await import("@jobclock/log/kafka");
    return new KafkaLog(location, { env: process.env, warn, cacheRoot });
  }
  if (scheme !== undefined || location === "") throw new UserError("--log takes a folder or kafka://HOST:PORT/TOPIC");
  const { FileLog } = await import("@jobclock/log/files");
  return new FileLog(location);
}

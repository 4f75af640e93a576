import { type LogRecord, type Period, UserError } from "@jobclock/engine";
import { BATCH_RECORDS_MAX } from "../limits.ts";
import { encodePayload } from "../payload.ts";
import type { Message, StoredMessage } from "./broker.ts";
import { MESSAGE_BYTES_MAX } from "./limits.ts";

const FORMAT = 1;
const HEADER = "jobclock";

/**
 * Whom a message is for. `own` records are in their namespace's partition alone. `all` (ticks, gaps, Nodes and the like) are in
 * every partition. So are `neighbours`, which repeat what engines have to know of other namespaces.
 */
export type Audience = "own" | "all" | "neighbours";

/** What a reader can learn without unpacking the records. They are all of one cluster. */
export interface Envelope extends Period {
  cluster: string;
  audience: Audience;
  writer: string;
  /** 0 for a writer that is no recorder, which neither supersedes nor is superseded. */
  epoch: number;
  sequence: number;
  writtenAtMs: number;
}

export interface Pack {
  records: LogRecord[];
  value: Buffer;
}

/** Compresses records into as few messages as Kafka's size limit allows. */
export async function pack(records: LogRecord[]): Promise<Pack[]> {
  const value = records.length <= BATCH_RECORDS_MAX ? await encodePayload({ records }) : undefined;
  if (value && value.length <= MESSAGE_BYTES_MAX) return [{ records, value }];
  if (records.length === 1) throw new UserError(`a record of ${value?.length} bytes does not fit in a Kafka message`);
  const half = records.length >> 1;
  return [...(await pack(records.slice(0, half))), ...(await pack(records.slice(half)))];
}

export const toMessage = (envelope: Envelope, value: Buffer): Message => ({
  key: envelope.cluster,
  value,
  headers: { [HEADER]: JSON.stringify({ format: FORMAT, ...envelope }) },
});

/** Undefined for a message that jobclock did not write. */
export function envelopeOf({ headers }: StoredMessage): Envelope | undefined {
  const header = headers[HEADER];
  if (!header) return undefined;
  const envelope = JSON.parse(header);
  if (envelope.format !== FORMAT) throw new Error(`its format is ${envelope.format}, which needs a newer jobclock`);
  return envelope;
}

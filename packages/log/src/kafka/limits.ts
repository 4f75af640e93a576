/** Divides evenly among 1, 2, 3, 4, 6 or 12 engines. */
export const PARTITIONS_DEFAULT = 12;

/** Every tick is written to every partition. */
export const PARTITIONS_MAX = 256;

export const REPLICAS_MAX = 3;

/** A broker takes 1 MiB by default. This leaves room for the key and the headers. */
export const MESSAGE_BYTES_MAX = 900_000;
export const TOPIC_MESSAGE_BYTES_MIN = 1_000_000;

/** For each partition. A broker sends a larger message all the same, if it is the first. */
export const FETCH_BYTES_MAX = 256 * 2 ** 10;

/** How long a broker may hold a fetch that has nothing to return. */
export const FETCH_WAIT_MS_MAX = 200;

export const CONNECT_MS_MAX = 10_000;
export const RETRY_PAUSE_MS_MAX = 2_000;

/** How long a command that ends by itself waits for a broker that has gone away. Enough for a restart. */
export const OUTAGE_MS_MAX = 60_000;

/** How long a first contact is tried. A wrong address is more likely then than an outage. */
export const FIRST_CONTACT_MS_MAX = 3_000;

/** How long a writer that is closing waits for a broker. Well within a pod's 30 s of grace. */
export const CLOSE_MS_MAX = 10_000;

/** Kafka compacts only segments that are full or this old, and a starting replica reads all the rest. */
export const COMPACTED_SEGMENT_MS_MAX = 600_000;
export const COMPACTED_SEGMENT_BYTES_MAX = 64 * 2 ** 20;

/** A record is written after it was received, unless one of the two clocks is wrong by more than this. */
export const CLOCK_ERROR_MS_MAX = 86_400_000;

/** After this silence, Kafka gives an engine's partitions to the others. */
export const SESSION_MS_MAX = 10_000;
export const HEARTBEAT_INTERVAL_MS = 1_000;
export const LEAVE_MS_MAX = 3_000;

/** An OAuth token is used for this share of its life. The rest is for clocks that differ. */
export const TOKEN_LIFE_SHARE_MAX = 0.8;

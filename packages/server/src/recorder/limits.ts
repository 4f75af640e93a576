/** How long a recorder that stops may take over its last batch, before its writer is closed under it. */
export const LAST_APPEND_MS_MAX = 8_000;

/** Each append ends in a tick for every partition, so a recorder gathers records for this long. */
export const APPEND_INTERVAL_MS = 500;

/** How long a recorder that stops waits for its watches to prove that they are whole up to its last record. */
export const DRAIN_MS_MAX = 3500;

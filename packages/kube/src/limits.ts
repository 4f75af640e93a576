/** How long a request may be silent. The API server gives up on its own after 60 s. */
export const REQUEST_SILENCE_MS_MAX = 65_000;

/** Shorter than any load balancer's idle limit, so that a kept connection is not closed under a request. */
export const IDLE_SOCKET_MS_MAX = 5000;

/** How long one set of credentials is used before its files or its plugin are asked again. A 401 asks at once. */
export const CREDENTIALS_MS_MAX = 60_000;

/** While every request gets a 401, or a plugin fails, it is run no more often than this. */
export const RENEWAL_INTERVAL_MS_MIN = 3000;

/** A plugin may wait for a sign-in in a browser. One that hangs must not hold every request for ever. */
export const PLUGIN_MS_MAX = 300_000;

/** kubectl's page size. */
export const PAGE_OBJECTS_MAX = 500;

/** etcd stores no object above 1.5 MB, and JSON escapes can make it six times as long. */
export const WATCH_LINE_CHARS_MAX = 16 * 2 ** 20;

/** A server that asks for a longer pause is asked again after this. */
export const RETRY_AFTER_MS_MAX = 120_000;

/** How often a single request is tried before its failure is final. */
export const ATTEMPTS_MAX = 4;

/** The first pause after a failure, and the longest. */
export const BACK_OFF = { backOffMs: 250, backOffMsMax: 8000 };

/** How long an answer of discovery is believed. */
export const DISCOVERY_AGE_MS_MAX = 10_000;

/** The values of Kubernetes' own controllers. A leader gives up well before another may take over. */
export const LEASE_SECONDS = 15;
export const LEASE_RENEW_MS_MAX = 10_000;
export const LEASE_RETRY_MS = 2_000;

/** An API server's time that is this far from what we expected has stepped. Less is drift, or one server of several. */
export const CLOCK_STEP_MS_MIN = 2000;

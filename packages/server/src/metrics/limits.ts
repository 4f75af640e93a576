/** Label sets in each cluster, with `--metrics-label`. One has about 45 series. */
export const GROUPS_DEFAULT = 200;

/** A label set that no workload has carried for this long is dropped. A nightly job keeps its own. */
export const GROUP_IDLE_MS_MAX = 26 * 3_600_000;

/** The longest name that Kubernetes allows. */
export const LABEL_CHARS_MAX = 253;

export const WAIT_BUCKETS_SECONDS = [1, 10, 60, 300, 900, 1800, 3600, 4 * 3600, 12 * 3600, 86_400];

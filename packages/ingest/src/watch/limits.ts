import { BACK_OFF, DISCOVERY_AGE_MS_MAX } from "@jobclock/kube";

/** With this many records waiting for the log, the watches stop reading. About 40 MB. */
export const OUTBOX_RECORDS_MAX = 20_000;

/** Events that wait for their pod. Most are about pods that we do not keep. */
export const WAITING_EVENTS_MAX = 50_000;

/** The names of pods whose Events are kept although the pod is gone, or was never seen. */
export const ADMITTED_NAMES_MAX = 100_000;

/** The watcher's timing. Tests quicken it. */
export const PACE = {
  tickMs: 1000,
  /** Records wait this long for company, since larger batches compress better and share a sync. */
  lingerMs: 40,
  /** The server is asked to end each watch after this, or up to half as long again. An end proves a live connection. */
  watchSeconds: 20,
  /** A watch that outlives its time by this has frozen. */
  watchOverdueMs: 5000,
  /** Once the server has not answered for this long, no tick is logged, and every connection is suspect. */
  heartbeatSilenceMsMax: 4000,
  /** Timestamps are whole seconds, so a change that comes no later than this is on time. */
  lateMs: 1000,
  /** How long one failing kind holds back the ticks of all others, before its time is logged as a gap. */
  patienceMs: 15_000,
  discoveryMs: DISCOVERY_AGE_MS_MAX,
  /** A server that has just started may deny a kind that it will serve in a moment. */
  absenceMs: 30_000,
  /** How far the watch of pods can be behind that of Events while both are healthy. */
  eventLeadMs: 10_000,
  /** How old the stored resume versions may get while nothing happens. */
  resumeAgeMs: 30_000,
  ...BACK_OFF,
};

export type Pace = typeof PACE;

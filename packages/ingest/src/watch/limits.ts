import { BACK_OFF, DISCOVERY_AGE_MS_MAX } from "@jobclock/kube";

/** With this many records waiting for the log, the watches stop reading. About 40 MB. */
export const QUEUED_RECORDS_MAX = 20_000;

/** Events that wait for their pod. Most are about pods that we do not keep. */
export const PENDING_EVENTS_MAX = 50_000;

/** The names of pods whose Events are kept although the pod is gone, or was never seen. */
export const ADMITTED_NAMES_MAX = 100_000;

/** A gap in which more objects changed than this names none, and so puts every workload with that kind in doubt. */
export const GAP_UIDS_MAX = 5000;

/** The API server's default `--event-ttl`. A list still has the Events of this much time. */
export const EVENT_TTL_MS = 3_600_000;

/** A stored tick that is further ahead of the API server than this came from a wrong clock. */
export const TICK_LEAD_MS_MAX = 3000;

/** A server that has just started can refuse a request or two, before it has read its roles. */
export const REFUSALS_TO_BELIEVE = 3;

/** The watcher's timing. */
export const PACE = {
  tickMs: 1000,
  /** Records wait this long for company, since larger batches compress better and share a sync. */
  lingerMs: 40,
  /**
   * Only what a watch sends proves that it is alive, so one that ticks wait for is asked to end this soon. It is the
   * least that still gets a bookmark, which the server sends 2 s before the end.
   */
  watchSeconds: 3,
  /** Events have no watch cache, and so get no bookmarks. */
  eventWatchSeconds: 2,
  /**
   * With no bookmarks, the version of a quiet watch of Events grows old, and etcd reads all its history since then for
   * each connection. After this long, a newer one is fetched.
   */
  eventVersionAgeMs: 10_000,
  /**
   * For context, and for a kind that no workload has. Up to half as long again is added, which still shows a frozen one
   * within 10 s.
   */
  idleWatchSeconds: 4,
  /** A watch that is silent for this much longer than it was asked to last has frozen. */
  watchOverdueMs: 2000,
  /** A server sends its backlog at once, so this much silence ends it. */
  backlogPauseMs: 250,
  /** Once the server has not answered for this long, no tick is logged, and every connection is suspect. */
  heartbeatSilenceMsMax: 4000,
  /** Timestamps are whole seconds, so a change that comes no later than this is on time. */
  lateMs: 1000,
  /** A watch that has proved nothing for this long is reported as a blind spot. */
  blindAfterMs: 6000,
  /** How long one failing kind holds back the ticks of all others, before its time is logged as a gap. */
  patienceMs: 15_000,
  /** At the end, how long to wait for a tick that covers the last record. */
  drainMs: 0,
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

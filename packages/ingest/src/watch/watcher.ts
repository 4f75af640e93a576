import { setMaxListeners } from "node:events";
import type { GapRecord, Identity, LogRecord } from "@jobclock/engine";
import type { ApiClient } from "@jobclock/kube";
import { Discovery } from "@jobclock/kube";
import { ApiHeartbeat } from "./api-heartbeat.ts";
import { KindWatch } from "./kind-watch.ts";
import { PACE, type Pace } from "./limits.ts";
import { type Logger, Outbox } from "./outbox.ts";
import { RecordFilter } from "./record-filter.ts";
import type { Subject } from "./reflector.ts";
import { decodeBookmark, encodeBookmark, type Place } from "./resume.ts";
import { EVENTS, type Kind, NODES, PODS, WATCHED_KINDS } from "./watched-kinds.ts";

type Versions = Record<string, string>;

/** The part of a log's writer that the watcher needs. */
export interface RecordWriter {
  resumeVersions(cluster: string): Versions;
  /** A UserError is taken to mean that nothing was stored, and the call is repeated. Any other error is final. */
  append(records: LogRecord[], resume?: { cluster: string; versions: Versions }): Promise<unknown>;
}

export interface WatchOptions {
  api: ApiClient;
  writer: RecordWriter;
  cluster: string;
  /** By default, all. */
  namespaces?: string[] | undefined;
  /** By default, all that jobclock knows. */
  kinds?: readonly Kind[] | undefined;
  /** What the log believes to exist. Those that a list no longer has are logged as vanished. */
  present?: Identity[] | undefined;
  logger: Logger;
  signal: AbortSignal;
  /** Called once, when the first tick is stored. */
  onReady?: (() => void) | undefined;
  pace?: Partial<Pace> | undefined;
}

const keyOf = ({ kind, namespace }: Subject): string => `${kind.group}/${kind.kind}${namespace ? ` ${namespace}` : ""}`;

function subjectsOf({ namespaces, present = [], kinds = WATCHED_KINDS }: WatchOptions): Subject[] {
  const namespaced = (namespaces ? [...new Set(namespaces)] : [undefined]).flatMap((namespace) => {
    const filter = new RecordFilter(namespace ? present.filter((object) => object.namespace === namespace) : present);
    return kinds.filter((kind) => kind !== NODES).map((kind) => ({ kind, namespace, filter }));
  });
  return kinds.includes(NODES)
    ? [...namespaced, { kind: NODES, namespace: undefined, filter: new RecordFilter() }]
    : namespaced;
}

function placeOf({ subject, reflector: { place } }: KindWatch): Place {
  const waiting = subject.kind === EVENTS ? subject.filter.waiting.oldest : undefined;
  return waiting ? { version: waiting.versionBefore, confirmedAtMs: 0 } : place;
}

/** Records a cluster until it is aborted, and then stores what it still holds. */
export async function watchCluster(options: WatchOptions): Promise<void> {
  const { api, writer, cluster, namespaces, present = [], logger, signal } = options;
  const pace = { ...PACE, ...options.pace };
  const identity = { server: api.server, authority: await api.authority() };
  const bookmark = decodeBookmark(writer.resumeVersions(cluster), cluster, identity);
  const startedFromMs = bookmark.vouchedToMs;

  const running = new AbortController();
  setMaxListeners(0, running.signal);
  const [outbox, heartbeat] = [new Outbox(pace, logger), new ApiHeartbeat(api, pace)];
  const discovery = new Discovery(api, pace.discoveryMs / 2, running.signal);
  const watches = subjectsOf(options).map((subject) => {
    const place = bookmark.places.get(keyOf(subject)) ?? { version: undefined, confirmedAtMs: startedFromMs };
    const around = { api, cluster, outbox, heartbeat, pace, discovery, logger };
    return new KindWatch(subject, around, place, bookmark.places.size === 0);
  });
  // A tick speaks for the whole cluster, so what an earlier run watched and this one does not is a gap.
  const leftBehind = new Set(
    present.map(({ namespace }) => namespace).filter((name) => namespaces?.includes(name) === false),
  );
  let [isReady, resumeStoredAtMs] = [false, 0];

  function vouch(atMs: number): LogRecord[] {
    if (!heartbeat.isFresh(atMs) || atMs <= bookmark.vouchedToMs) return [];
    const reviews = watches.map((watch) => watch.review(atMs) ?? (isReady && watch.reflector.isAside ? [] : undefined));
    if (!reviews.every((gaps) => gaps !== undefined)) return [];
    const unwatched = [...leftBehind].map((namespace): GapRecord => {
      return { type: "GAP", cluster, fromMs: startedFromMs, atMs, reason: "this namespace was not watched", namespace };
    });
    const fromMs = bookmark.vouchedToMs;
    bookmark.vouchedToMs = atMs;
    return [...reviews.flat(), ...unwatched, { type: "TICK", cluster, fromMs, atMs }];
  }

  function seal(records: LogRecord[], isLast: boolean): () => Promise<void> {
    const nowMs = Date.now();
    for (const { subject, reflector } of watches) {
      if (subject.kind === PODS) subject.filter.waiting.drop(reflector.place.confirmedAtMs - pace.eventLeadMs);
    }
    const ticks = vouch(nowMs);
    const storesResume = records.length > 0 || isLast || nowMs - resumeStoredAtMs > pace.resumeAgeMs;
    if (storesResume) resumeStoredAtMs = nowMs;
    const places = new Map(watches.map((watch) => [keyOf(watch.subject), placeOf(watch)]));
    const resume = storesResume ? { cluster, versions: encodeBookmark({ ...bookmark, places }) } : undefined;
    return async () => {
      if (resume || ticks.length > 0) await writer.append(records.concat(ticks), resume);
      if (isReady || ticks.length === 0) return;
      isReady = true;
      options.onReady?.();
    };
  }

  function onBeat(wasBroken: boolean): void {
    if (wasBroken) for (const watch of watches) watch.interrupt();
    outbox.nudge();
  }

  const tasks = [heartbeat.run(logger, onBeat, running.signal), ...watches.map((watch) => watch.run(running.signal))];
  // The watches outlive the outbox, so that its last batch can end with a tick.
  tasks.push(outbox.run(seal, AbortSignal.any([signal, running.signal])));
  try {
    await Promise.race(tasks);
  } finally {
    running.abort();
    await Promise.allSettled(tasks);
  }
}

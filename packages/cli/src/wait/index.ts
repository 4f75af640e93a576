import { DEFAULT_CLUSTER, formatDuration, type KubeObject, type Ledger, type LogRecord } from "@jobclock/engine";
import { watchCluster } from "@jobclock/ingest/watch";
import type { ConnectOptions } from "@jobclock/kube";
import { ApiClient, pause } from "@jobclock/kube";
import { verdictOf } from "@jobclock/projections";
import { printable, warn } from "../terminal.ts";
import { Follower } from "./follower.ts";
import { type Ending, EXIT, endingOf, headlineOf, lineOf } from "./progress.ts";
import { findTarget, kindsToWatch, parseTarget } from "./target.ts";

export interface WaitOptions extends ConnectOptions {
  namespace?: string;
  /** In seconds. */
  timeout?: number;
  grace?: number;
  failOnStall?: boolean;
}

/** A timer cannot be set for more than 24 days. */
const TIMER_MS_MAX = 2 ** 31 - 1;

const say = (line: string): void => void process.stdout.write(`${line}\n`);

async function abortAfter(seconds: number, over: AbortController): Promise<void> {
  for (let leftMs = seconds * 1000; leftMs > 0 && !over.signal.aborted; leftMs -= TIMER_MS_MAX) {
    await pause(Math.min(leftMs, TIMER_MS_MAX), over.signal);
  }
  over.abort();
}

async function follow(api: ApiClient, root: KubeObject, options: WaitOptions, over: AbortController) {
  const { apiVersion, kind } = root;
  const { namespace = "", name, uid = "" } = root.metadata;
  const follower = new Follower(root, api.serverClock.nowMs(), { graceSeconds: options.grace });
  const last: { ledger?: Ledger; ending?: Ending | undefined } = {};

  async function append(records: LogRecord[]): Promise<void> {
    const ledger = last.ending ? undefined : follower.see(records);
    if (!ledger) return;
    if (!last.ledger || headlineOf(ledger) !== headlineOf(last.ledger)) say(lineOf(ledger));
    Object.assign(last, { ledger, ending: endingOf(ledger, options.failOnStall) });
    if (last.ending) over.abort();
  }

  await watchCluster({
    api,
    writer: { append, resumeVersions: () => ({}) },
    cluster: DEFAULT_CLUSTER,
    namespaces: [namespace],
    kinds: kindsToWatch(root),
    // It may go between our read and the first list.
    present: [{ apiVersion, kind, namespace, name, uid }],
    logger: { info: warn, warn },
    signal: over.signal,
  });
  return last;
}

/** Resolves with the exit status. */
export async function wait(text: string, options: WaitOptions): Promise<number> {
  const target = parseTarget(text);
  const api = await ApiClient.connect(options);
  const over = new AbortController();
  if (options.timeout) void abortAfter(options.timeout, over);
  try {
    const root = await findTarget(api, target, options.namespace ?? api.namespace, over.signal);
    const { ledger, ending } = await follow(api, root, options, over);
    const gaveUp = `Gave up after ${formatDuration(options.timeout ?? 0)}. ${ledger ? verdictOf(ledger) : ""}`;
    say(printable(ending?.summary ?? gaveUp));
    return ending?.status ?? EXIT.timedOut;
  } finally {
    over.abort();
  }
}

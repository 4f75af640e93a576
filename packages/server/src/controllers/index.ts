import { NEWS_AGE_MS_MAX } from "@jobclock/projections/due";
import { Controller } from "./controller.ts";
import { Enforcer } from "./enforcer.ts";
import { POLL_MS } from "./limits.ts";
import { notifier } from "./notifier.ts";
import { Pauser } from "./pauser.ts";
import { publisher } from "./publisher.ts";
import type { ActionSetting, Reconciler } from "./reconciler.ts";

export { webhookUrlOf } from "./webhook.ts";

/** Those that the options ask for. */
export const reconcilersOf = (options: ActionSetting["options"]): ((setting: ActionSetting) => Reconciler)[] => [
  ...(options.events ? [publisher] : []),
  ...(options.notify ? [notifier] : []),
  ...(options.enforce || options.enforceDryRun ? [(setting: ActionSetting) => new Enforcer(setting)] : []),
  ...(options.pauseDeadlines || options.pauseDryRun ? [(setting: ActionSetting) => new Pauser(setting)] : []),
];

/** Runs one cluster's controllers until it is aborted. Only that cluster's recorder does. */
export async function runActions(given: ActionSetting): Promise<void> {
  // `--timeout` is a what-if.
  const setting = { ...given, policy: { ...given.policy, timeoutSeconds: undefined } };
  const { api, folded, cluster, options, signal } = setting;
  const controllers = reconcilersOf(options).map((reconcilerIn) => new Controller(setting, reconcilerIn(setting)));
  while (!api.serverClock.isSet && !signal.aborted) await api.clock.pause(POLL_MS, signal);

  const enqueue = (ids: Iterable<{ cluster: string; uid: string }>, atMs: number) => {
    for (const id of ids) if (id.cluster === cluster) for (const { queue } of controllers) queue.touch(id.uid, atMs);
  };
  enqueue(folded.fold.workloads(), 0);
  // What ended just before a restart may not have had its verdict yet.
  enqueue(folded.history.workloads({ cluster, sinceMs: api.serverClock.nowMs() - NEWS_AGE_MS_MAX }), 0);
  const unsubscribe = folded.onChange((ids) => enqueue(ids, api.serverClock.nowMs()));
  await Promise.all(controllers.map((controller) => controller.run())).finally(unsubscribe);
}

import { NEWS_AGE_MS_MAX } from "@jobclock/projections/due";
import { Controller } from "./controller.ts";
import { enforcer } from "./enforcer.ts";
import { publisher } from "./publisher.ts";
import type { ActionSetting } from "./reconciler.ts";

export const reconcilersOf = ({ events, enforce, enforceDryRun }: ActionSetting["options"]) => [
  ...(events ? [publisher] : []),
  ...(enforce || enforceDryRun ? [enforcer] : []),
];

/** Publishes Events and enforces limits in one cluster until it is aborted. Only that cluster's recorder runs it. */
export async function runActions(given: ActionSetting): Promise<void> {
  // `--timeout` is a what-if.
  const setting = { ...given, policy: { ...given.policy, timeoutSeconds: undefined } };
  const { folded, cluster, options } = setting;
  const controllers = reconcilersOf(options).map((reconcilerIn) => new Controller(setting, reconcilerIn(setting)));

  const touch = (ids: Iterable<{ cluster: string; uid: string }>, atMs: number) => {
    for (const id of ids) if (id.cluster === cluster) for (const { queue } of controllers) queue.touch(id.uid, atMs);
  };
  touch(folded.fold.workloads(), 0);
  // What ended just before a restart may not have had its verdict yet.
  touch(folded.history.workloads({ cluster, sinceMs: Date.now() - NEWS_AGE_MS_MAX }), 0);
  const unsubscribe = folded.onChange((ids, { writtenAtMs }) => touch(ids, writtenAtMs));
  await Promise.all(controllers.map((rounds) => rounds.run())).finally(unsubscribe);
}

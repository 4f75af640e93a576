import { type LogRecord, UserError } from "@jobclock/engine";
import { type ApiClient, Discovery, hasCode, missingRule, pathOf, retrying } from "@jobclock/kube";
import { listed } from "./listed.ts";
import { RecordFilter } from "./record-filter.ts";
import { PODS, WATCHED_KINDS } from "./watched-kinds.ts";

export interface ListOptions {
  cluster: string;
  /** By default, all. */
  namespace?: string | undefined;
  warn(text: string): void;
}

/** What a cluster holds now. A kind that we may not list is left out with a warning, unless it is pods. */
export async function* listCluster(api: ApiClient, options: ListOptions): AsyncGenerator<LogRecord[]> {
  const discovery = new Discovery(api);
  const filter = new RecordFilter();
  const resources = await Promise.all(WATCHED_KINDS.map((kind) => retrying(() => discovery.find(kind))));
  const refusals: string[] = [];
  for (const [index, kind] of WATCHED_KINDS.entries()) {
    const resource = resources[index];
    if (!resource) continue;
    const namespace = kind.isClusterScoped ? undefined : options.namespace;
    let atMs: number | undefined;
    try {
      for await (const { items } of api.list(pathOf(resource, namespace))) {
        atMs ??= api.serverClock.nowMs();
        yield listed(options.cluster, atMs, resource, kind, items).flatMap((record) => filter.select(record));
      }
    } catch (error) {
      if (!hasCode(error, 403)) throw error;
      const rule = missingRule(kind, namespace, ["list"]);
      if (kind === PODS) throw new UserError(rule);
      // Context only explains, and most who have one namespace may not see it.
      if (!kind.isContext || !options.namespace) refusals.push(rule);
    }
  }
  for (const rule of refusals) options.warn(`${rule}; going on without them`);
}

import { DEFAULT_CLUSTER, observe } from "@jobclock/engine";
import { listCluster } from "@jobclock/ingest/watch";
import type { ConnectOptions } from "@jobclock/kube";
import { ApiClient } from "@jobclock/kube";
import { PackingFold } from "@jobclock/store";
import type { AuditOptions } from "../options/audit.ts";
import { warn } from "../terminal.ts";
import { present } from "./present.ts";

export interface AuditCommandOptions extends AuditOptions, ConnectOptions {
  allNamespaces?: boolean;
  skipBad?: boolean;
}

/** Audits what the cluster holds now, in the namespace that kubectl would use. */
export async function auditCluster(options: AuditCommandOptions): Promise<void> {
  const api = await ApiClient.connect(options);
  const namespace = options.allNamespaces ? undefined : (options.namespace ?? api.namespace);
  const cluster = options.cluster ?? DEFAULT_CLUSTER;
  const workloads = new PackingFold();
  for await (const records of listCluster(api, { cluster, namespace, warn })) {
    for (const record of records) workloads.merge(observe(record));
  }
  const found = [...workloads];
  if (namespace && found.length === 0) warn(`looked in the namespace ${namespace} of ${api.server}; -A looks in all`);
  await present(found, workloads.fold.newestMs, { ...options, namespace });
}

import { DEFAULT_CLUSTER, groupKindOf, observe, UserError, type WorkloadFacts } from "@jobclock/engine";
import { listCluster } from "@jobclock/ingest/watch";
import type { ConnectOptions } from "@jobclock/kube";
import { ApiClient } from "@jobclock/kube";
import { PackingFold } from "@jobclock/store/memory";
import type { AuditOptions } from "../options/audit.ts";
import { warn } from "../terminal.ts";
import type { Target } from "../wait/target.ts";
import { present } from "./present.ts";

export interface AuditCommandOptions extends AuditOptions, ConnectOptions {
  allNamespaces?: boolean;
  skipBad?: boolean;
}

/** A Job of a JobSet gives the JobSet, and a CronJob gives its Jobs. */
const hasPart = ({ objects, above }: WorkloadFacts, { kinds, name }: Target) =>
  [...objects, above].some(
    (part) => part?.name === name && kinds.some(({ group, kind }) => groupKindOf(part) === `${group}/${kind}`),
  );

/** Audits what the cluster holds now, in the namespace that kubectl would use: all of it, or one workload. */
export async function auditCluster(options: AuditCommandOptions, target?: Target): Promise<void> {
  const api = await ApiClient.connect(options);
  const namespace = options.allNamespaces ? undefined : (options.namespace ?? api.namespace);
  const cluster = options.cluster ?? DEFAULT_CLUSTER;
  const workloads = new PackingFold();
  for await (const records of listCluster(api, { cluster, namespace, warn })) {
    for (const record of records) workloads.merge(observe(record));
  }
  const found = [...workloads].filter((facts) => !target || hasPart(facts, target));
  if (target && found.length === 0) {
    throw new UserError(
      `there is no workload with a ${target.kinds[0]?.kind} ${namespace ? `${namespace}/` : ""}${target.name}`,
    );
  }
  if (namespace && found.length === 0) warn(`looked in the namespace ${namespace} of ${api.server}; -A looks in all`);
  await present(found, workloads.fold.newestMs, { ...options, namespace });
}

import type { Ledger } from "@jobclock/engine";

/** What names a workload in each line of the service's log. */
export const fieldsOf = ({ kind, namespace, name, uid }: Ledger) => ({ workload: `${namespace}/${name}`, kind, uid });

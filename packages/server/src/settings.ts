import type { ConnectOptions } from "@jobclock/kube";
import type { Retention } from "@jobclock/log";
import type { Mode } from "@jobclock/projections/due";

export interface RecorderOptions extends ConnectOptions {
  cluster: string;
  namespace?: string[];
  leaseNamespace?: string;
}

export interface RetentionOptions {
  retain?: number;
  retainSize?: number;
}

export const retentionOf = ({ retain, retainSize }: RetentionOptions): Retention | undefined =>
  retain === undefined && retainSize === undefined ? undefined : { ageMsMax: retain, bytesMax: retainSize };

export interface ActionOptions {
  events?: boolean;
  enforce?: boolean;
  enforceDryRun?: boolean;
  enforceNamespace?: string[];
  enforceRate: number;
}

export function modeIn({ enforce, enforceDryRun, enforceNamespace }: ActionOptions, namespace: string): Mode {
  if (enforceNamespace && !enforceNamespace.includes(namespace)) return "off";
  return enforceDryRun ? "dry-run" : enforce ? "enforce" : "off";
}

export interface Address {
  /** Empty means every interface. */
  host: string;
  port: number;
}

export interface HttpOptions {
  listen: Address;
  metricsListen?: Address;
  requireToken?: boolean;
  tlsCert?: string;
  tlsKey?: string;
  plainHttp?: boolean;
}

export interface ServeOptions extends HttpOptions, RetentionOptions, RecorderOptions, ActionOptions {
  log: string;
  watch: boolean;
  logLevel: string;
}

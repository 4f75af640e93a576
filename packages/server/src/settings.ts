import type { ConnectOptions } from "@jobclock/kube";
import type { Retention } from "@jobclock/log";
import type { WorkloadKey } from "@jobclock/projections/aggregate";
import type { Mode, Regime } from "@jobclock/projections/due";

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

export interface NotifyOptions {
  notify?: boolean;
  notifyUrlFile?: string;
  notifyLabel?: string[];
  pageUrl?: string;
}

export interface ActionOptions extends NotifyOptions {
  events?: boolean;
  enforce?: boolean;
  enforceDryRun?: boolean;
  enforceInherited?: boolean;
  enforceNamespace?: string[];
  enforceRate: number;
  pauseDeadlines?: boolean;
  pauseDryRun?: boolean;
  pauseNamespace?: string[];
  pauseRate: number;
  /** In seconds. */
  maxPause: number;
}

export function regimeIn(options: ActionOptions, namespace: string): Regime {
  const modeOf = (isOn?: boolean, isDryRun?: boolean, scope?: string[]): Mode => {
    if (scope && !scope.includes(namespace)) return "off";
    return isDryRun ? "dry-run" : isOn ? "on" : "off";
  };
  return {
    enforce: modeOf(options.enforce, options.enforceDryRun, options.enforceNamespace),
    enforcesInherited: options.enforceInherited ?? false,
    pause: modeOf(options.pauseDeadlines, options.pauseDryRun, options.pauseNamespace),
    maxPauseSeconds: options.maxPause,
  };
}

export interface Address {
  /** Empty means every interface. */
  host: string;
  port: number;
}

export interface HttpOptions {
  listen: Address;
  metricsListen?: Address;
  metricsLabel?: WorkloadKey[];
  metricsLabelSets?: number;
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

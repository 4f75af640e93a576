import { UserError } from "@jobclock/engine";

/** How far one watch has come. */
export interface WatchPosition {
  /** Every change up to this version has reached us. Undefined before the first list. */
  version: string | undefined;
  /** Every change up to this instant is known to have reached us. */
  confirmedAtMs: number;
}

export interface ServerIdentity {
  server: string;
  authority: string;
}

/** What a recorder stores with its records, so that the next one can go on. */
export interface ResumeState extends ServerIdentity {
  vouchedToMs: number;
  positions: Map<string, WatchPosition>;
}

export function encodeResumeState({ server, authority, vouchedToMs, positions }: ResumeState): Record<string, string> {
  const watches = [...positions].map(([key, { version = "", confirmedAtMs }]) => [key, `${confirmedAtMs} ${version}`]);
  return { server, authority, vouchedToMs: String(vouchedToMs), ...Object.fromEntries(watches) };
}

/**
 * Undefined for a cluster that the log does not have. Versions mean nothing to another cluster, and its list would
 * have every open workload vanish.
 */
export function decodeResumeState(
  stored: Record<string, string>,
  cluster: string,
  now: ServerIdentity,
): ResumeState | undefined {
  const { server, authority, vouchedToMs, ...watches } = stored;
  if (!vouchedToMs) return undefined;
  if (server !== now.server && authority !== now.authority) {
    throw new UserError(
      `the log's cluster "${cluster}" was recorded from ${server}, and ${now.server} is another cluster: give it a name of its own with --cluster`,
    );
  }
  const isSame = server === now.server && authority === now.authority;
  const positions = Object.entries(watches).map(([key, text]): [string, WatchPosition] => {
    const [confirmedAtMs, version] = text.split(" ");
    // Logs of 0.1.0 have 0 for a watch of Events that was in step with the ticks.
    return [
      key,
      { version: (isSame && version) || undefined, confirmedAtMs: Number(confirmedAtMs) || Number(vouchedToMs) },
    ];
  });
  return { ...now, vouchedToMs: Number(vouchedToMs), positions: new Map(positions) };
}

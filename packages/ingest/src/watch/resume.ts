import { UserError } from "@jobclock/engine";

/** How far one watch has come. */
export interface Place {
  /** Undefined where it has to list. */
  version: string | undefined;
  /** Every change up to this instant is known to have reached us. */
  confirmedAtMs: number;
}

/** What a recorder stores with its records, so that the next one can go on. */
export interface Bookmark {
  server: string;
  authority: string;
  vouchedToMs: number;
  places: Map<string, Place>;
}

export function encodeBookmark({ server, authority, vouchedToMs, places }: Bookmark): Record<string, string> {
  const watches = [...places].map(([key, { version = "", confirmedAtMs }]) => [key, `${confirmedAtMs} ${version}`]);
  return { server, authority, vouchedToMs: String(vouchedToMs), ...Object.fromEntries(watches) };
}

/** Versions mean nothing to another cluster, and its list would have every open workload vanish. */
export function decodeBookmark(
  stored: Record<string, string>,
  cluster: string,
  now: Pick<Bookmark, "server" | "authority">,
): Bookmark {
  const { server, authority, vouchedToMs, ...watches } = stored;
  if (!vouchedToMs) return { ...now, vouchedToMs: Date.now(), places: new Map() };
  if (server !== now.server && authority !== now.authority) {
    throw new UserError(
      `the log's cluster "${cluster}" was recorded from ${server}, and ${now.server} is another cluster: give it a name of its own with --cluster`,
    );
  }
  const isSame = server === now.server && authority === now.authority;
  const places = Object.entries(watches).map(([key, text]): [string, Place] => {
    const [confirmedAtMs, version] = text.split(" ");
    return [key, { version: (isSame && version) || undefined, confirmedAtMs: Number(confirmedAtMs) }];
  });
  return { ...now, vouchedToMs: Number(vouchedToMs), places: new Map(places) };
}

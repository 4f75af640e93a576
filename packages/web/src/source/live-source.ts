import { formatInstant } from "@jobclock/engine";
import type { Filter, Window } from "@jobclock/projections/aggregate";
import type { RecordsResponse, StatusResponse } from "@jobclock/projections/api";
import { PROBE_TIMEOUT_MS, STATUS_TIMEOUT_MS } from "../limits.ts";
import { getJson, isRefusal, type Query, Refusal, Silence, within } from "./api.ts";
import type { Outline, Source, Subject } from "./source.ts";

const instantOf = (ms: number | undefined) => (ms === undefined ? undefined : formatInstant(ms));

const queryOf = ({ sinceMs, untilMs, where, scope: _, ...rest }: Filter & Window): Query => ({
  ...rest,
  since: instantOf(sinceMs),
  until: instantOf(untilMs),
  where: where?.map((row) => row.join("=")),
});

const isUp = (signal: AbortSignal): Promise<boolean> =>
  fetch("healthz", { signal: within(PROBE_TIMEOUT_MS, signal), cache: "no-store" }).then(
    ({ ok }) => ok,
    () => false,
  );

async function outline(signal: AbortSignal): Promise<Outline> {
  try {
    const status = await getJson<StatusResponse>("status", {}, within(STATUS_TIMEOUT_MS, signal));
    const { live, clusters, user, namespaces, nowMs } = status;
    const atMs = Math.max(0, ...clusters.map(({ vouchedToMs }) => vouchedToMs)) || nowMs;
    return { live, clusters, user, namespaces, atMs };
  } catch (error) {
    // The status waits for the cluster to review the token, and the probe needs no token.
    if (!(error instanceof Silence && (await isUp(signal)))) throw error;
    throw new Refusal(504, "The service is up, but slow to answer. It may be waiting for the cluster.");
  }
}

const pathOf = (uid: string, part: string) => `workloads/${encodeURIComponent(uid)}/${part}`;

/** Every answer comes whole from the service. No tab holds a connection, of which a browser has six for a site. */
export const liveSource = (): Source => ({
  isService: true,
  outline,
  standing: (query, signal) => getJson("page/standing", queryOf(query), signal),
  overview: (query, signal) => getJson("page/overview", queryOf(query), signal),
  listing: (query, signal) => getJson("page/listing", queryOf(query), signal),
  timeouts: (query, signal) => getJson("page/timeouts", queryOf(query), signal),
  subject: ({ cluster, uid }, signal) =>
    getJson<Subject>(pathOf(uid, "facts"), { cluster }, signal).catch((error) =>
      isRefusal(error, 404) ? null : Promise.reject(error),
    ),
  recordsOf: async ({ cluster, uid }, evidence) =>
    (await getJson<RecordsResponse>(pathOf(uid, "records"), { cluster, evidence })).records,
});

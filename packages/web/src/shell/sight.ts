import type { ClusterStatus } from "@jobclock/projections/api";
import { Silence } from "../source/api.ts";
import type { Link } from "../source/use-answer.ts";

type Seen = Pick<Link, "outline" | "error">;

export const SIGHT_WORDS = {
  snapshot: "As of",
  live: "Live",
  partial: "Partly live",
  blind: "Not live. Seen up to",
  refused: "Not live. Last update",
  lost: "Service lost. Last update",
};

export type Sight = keyof typeof SIGHT_WORDS;

/** Nobody expects news of a cluster whose records were only imported. */
export const isAiling = ({ health }: ClusterStatus): boolean => health.state === "degraded" || health.state === "blind";

/** "Live" needs an answer from the service, and every watched cluster in full view. */
export function sightOf({ outline: { live, clusters }, error }: Seen): Sight {
  if (error) return error instanceof Silence ? "lost" : "refused";
  const watched = clusters.filter(({ health }) => health.state !== "unrecorded");
  if (!watched.some(isAiling)) return live && watched.length ? "live" : "snapshot";
  return watched.every(({ health }) => health.state === "blind") ? "blind" : "partial";
}

/** Whether nothing can have happened unseen, in one cluster or in all. */
export const seesAll = ({ outline, error }: Seen, cluster?: string): boolean =>
  !error && !outline.clusters.some((one) => isAiling(one) && (!cluster || one.name === cluster));

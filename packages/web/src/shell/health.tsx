import type { ClusterStatus } from "@jobclock/projections/api";
import type { Link } from "../source/use-answer.ts";
import { messageOf } from "./notices.tsx";
import { isAiling, SIGHT_WORDS, sightOf } from "./sight.ts";
import { useTime } from "./time.ts";

const HEALTH_WORDS = { healthy: "healthy", degraded: "seen in part", blind: "out of sight", unrecorded: "imported" };

export function Pulse(link: Link) {
  const time = useTime();
  const sight = sightOf(link);
  const { clusters, atMs } = link.outline;
  return (
    <span class="pulse">
      <span class={`link ${sight}`}>
        {SIGHT_WORDS[sight]} <time>{time.instant(atMs)}</time>
      </span>
      {(clusters.length > 1 && !link.error ? clusters : []).map(({ name, health }) => (
        <span key={name} class={`link ${health.state}`} title={health.reason}>
          {name}: {HEALTH_WORDS[health.state]}
        </span>
      ))}
    </span>
  );
}

function Ailment({ name, health, vouchedToMs }: ClusterStatus) {
  const time = useTime();
  const seen = vouchedToMs
    ? `Nothing is known of it after ${time.instant(vouchedToMs)}.`
    : "Nothing of it was seen yet.";
  return (
    <p>
      <b>
        Cluster {name} is {HEALTH_WORDS[health.state]}.
      </b>{" "}
      {health.reason} {health.state === "blind" && seen}
    </p>
  );
}

/** It stays in view, since it puts all that is below it in doubt. Without the service, no cluster's health is known. */
export function HealthNotice({ outline, error }: Link) {
  const time = useTime();
  const isOnlyDegraded = !error && !outline.clusters.some(({ health }) => health.state === "blind");
  return (
    <div class={isOnlyDegraded ? "health degraded" : "health"} role="alert" aria-label="Health">
      {error ? (
        <p>
          <b>{messageOf(error)}</b> This is how things stood at {time.instant(outline.atMs)}. The page keeps trying.
        </p>
      ) : (
        outline.clusters.filter(isAiling).map((cluster) => <Ailment key={cluster.name} {...cluster} />)
      )}
    </div>
  );
}

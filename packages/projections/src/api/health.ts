import type { BlindSpot } from "@jobclock/engine";

/** What a recorder says of itself, or what a reader of its log concludes when it says nothing. */
export type HealthProblem = Omit<BlindSpot, "why"> & { why: BlindSpot["why"] | "no-recorder" };

export const HEALTH_STATES = ["healthy", "degraded", "blind", "unrecorded"] as const;

export interface ClusterHealth {
  /** `degraded`: some kinds are unseen. `blind`: pods are, or everything. `unrecorded`: it was only imported. */
  state: (typeof HEALTH_STATES)[number];
  /** One plain sentence. Absent when it is healthy. */
  reason?: string;
  /** As `Pod` or `Job.batch`. `*` stands for every kind. */
  unseenKinds: string[];
  problems: HealthProblem[];
}

export const UNRECORDED: ClusterHealth = {
  state: "unrecorded",
  reason: "Its records were imported, and no recorder has watched it.",
  unseenKinds: [],
  problems: [],
};

const WORDS: Record<HealthProblem["why"], (kinds: string) => string> = {
  "no-recorder": () => "no recorder is adding to the log",
  unauthorized: () => "the API server does not accept the recorder's credentials",
  unreachable: () => "the API server does not answer",
  "log-refuses": () => "the log cannot be written",
  forbidden: (kinds) => `the recorder may not list and watch ${kinds}`,
  silent: (kinds) => `the watch of ${kinds} has gone silent`,
  failing: (kinds) => `the watch of ${kinds} keeps failing`,
  behind: (kinds) => `the recorder is catching up with ${kinds}`,
};

export const HEALTH_REASONS = Object.keys(WORDS) as HealthProblem["why"][];

/** Named as kubectl takes them. */
export const unseenKindOf = ({ groupKind = "*" }: HealthProblem): string =>
  groupKind.split("/").filter(Boolean).reverse().join(".");

const kindsOf = (problems: HealthProblem[]): string[] => [...new Set(problems.map(unseenKindOf))].sort();

export function healthOf(problems: HealthProblem[]): ClusterHealth {
  if (problems.length === 0) return { state: "healthy", unseenKinds: [], problems };
  const clauses = HEALTH_REASONS.flatMap((why) => {
    const kinds = kindsOf(problems.filter((problem) => problem.why === why));
    return kinds.length === 0 ? [] : WORDS[why](kinds.includes("*") ? "the cluster" : kinds.join(", "));
  });
  const text = clauses.join("; ");
  const unseenKinds = kindsOf(problems);
  const state = unseenKinds.includes("*") || unseenKinds.includes("Pod") ? "blind" : "degraded";
  return { state, reason: `${text.charAt(0).toUpperCase()}${text.slice(1)}.`, unseenKinds, problems };
}

/** Leaves out the problems of namespaces that a caller may not see. */
export function healthWithin(health: ClusterHealth, namespaces: string[]): ClusterHealth {
  const visible = health.problems.filter(({ namespace }) => !namespace || namespaces.includes(namespace));
  return visible.length === health.problems.length ? health : healthOf(visible);
}

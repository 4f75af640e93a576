import { createHash } from "node:crypto";
import { HTTPException } from "hono/http-exception";
import { LRUCache } from "lru-cache";
import pLimit from "p-limit";
import {
  PERMISSIONS_CACHED_MAX,
  REVIEW_TTL_MS,
  REVIEWS_IN_FLIGHT_MAX,
  TOKENS_CACHED_MAX,
  TOKENS_WAITING_MAX,
} from "../limits.ts";
import type { WorkloadSource } from "../view/source.ts";
import type { Gate } from "./caller.ts";

interface User {
  username: string;
  uid?: string;
  groups?: string[];
  extra?: Record<string, string[]>;
}

export interface Review {
  status?: { authenticated?: boolean; user?: User; allowed?: boolean };
}

export interface TokenGateOptions {
  /** Creates an object in the API server, and gives its answer. */
  create(path: string, body: object): Promise<Review>;
  /** The name, in the log, of the cluster that reviews tokens. A permission there says nothing about another. */
  cluster: string;
  currentSource(): Pick<WorkloadSource, "namespaces" | "clusters"> | undefined;
  ttlMs?: number;
}

interface Right {
  group: string;
  resource: string;
  namespace?: string;
}

const ALL_PODS: Right = { group: "", resource: "pods" };
/** No such objects exist. RBAC can grant the right all the same, and cluster-admin has it. */
const ALL_CLUSTERS: Right = { group: "jobclock.dev", resource: "clusters" };

/** Admits Kubernetes bearer tokens, each to the namespaces where its user may list pods. */
export function tokenGate({ create, cluster, currentSource, ttlMs = REVIEW_TTL_MS }: TokenGateOptions): Gate {
  // Apart, so that a flood of bad tokens does not hold up callers who have signed in.
  const tokenQueue = pLimit(REVIEWS_IN_FLIGHT_MAX);
  const permissionQueue = pLimit(REVIEWS_IN_FLIGHT_MAX);

  const review = async (group: string, kind: string, spec: object) => {
    try {
      const apiVersion = `${group}.k8s.io/v1`;
      return (await create(`/apis/${apiVersion}/${kind.toLowerCase()}s`, { apiVersion, kind, spec })).status ?? {};
    } catch (cause) {
      throw new HTTPException(503, { message: `the cluster did not answer a ${kind}`, cause });
    }
  };

  const users = new LRUCache<string, { user?: User }, string>({
    max: TOKENS_CACHED_MAX,
    ttl: ttlMs,
    ignoreFetchAbort: true,
    async fetchMethod(_digest, _stale, { context: token }) {
      if (tokenQueue.pendingCount >= TOKENS_WAITING_MAX) throw new HTTPException(429, { message: "too many sign-ins" });
      const { authenticated, user } = await tokenQueue(review, "authentication", "TokenReview", { token });
      return authenticated ? { user } : {};
    },
  });

  const permissions = new LRUCache<string, boolean, { user: User; right: Right }>({
    max: PERMISSIONS_CACHED_MAX,
    ttl: ttlMs,
    ignoreFetchAbort: true,
    async fetchMethod(_key, _stale, { context: { user, right } }) {
      const { username, uid, groups, extra } = user;
      const spec = { user: username, uid, groups, extra, resourceAttributes: { verb: "list", ...right } };
      return (await permissionQueue(review, "authorization", "SubjectAccessReview", spec)).allowed === true;
    },
  });

  return async ({ authorization = "" }) => {
    const token = /^Bearer +(\S+)$/i.exec(authorization)?.[1];
    if (!token) throw new HTTPException(401, { message: "send a Kubernetes token as Authorization: Bearer TOKEN" });
    const digest = createHash("sha256").update(token).digest("base64");
    const { user } = await users.forceFetch(digest, { context: token });
    if (!user) throw new HTTPException(401, { message: "the cluster does not accept this token" });

    const mayList = (right: Right) =>
      permissions.forceFetch(`${digest} ${right.resource} ${right.namespace ?? ""}`, { context: { user, right } });
    const seesAllPods = await mayList(ALL_PODS);
    const isAlone = currentSource()
      ?.clusters()
      .every(({ name }) => name === cluster);
    if (seesAllPods && (isAlone || (await mayList(ALL_CLUSTERS)))) return { user: user.username };
    const known = currentSource()?.namespaces() ?? [];
    const answers = await Promise.all(known.map((namespace) => seesAllPods || mayList({ ...ALL_PODS, namespace })));
    return { user: user.username, scope: { cluster, namespaces: known.filter((_, index) => answers[index]) } };
  };
}

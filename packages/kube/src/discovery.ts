import type { ApiClient, Resource } from "./client.ts";
import { DISCOVERY_AGE_MS_MAX } from "./limits.ts";

export interface GroupResource {
  group: string;
  plural: string;
}

interface Group {
  name: string;
  /** The most preferred first. */
  versions: { groupVersion: string }[];
}

/** Finds the version in which a kind is served. One group that is broken does not hide the others. */
export class Discovery {
  readonly #client: ApiClient;
  readonly #ageMsMax: number;
  readonly #signal: AbortSignal | undefined;
  readonly #answers = new Map<string, { atMs: number; answer: Promise<unknown> }>();

  constructor(client: ApiClient, ageMsMax = DISCOVERY_AGE_MS_MAX, signal?: AbortSignal) {
    this.#client = client;
    this.#ageMsMax = ageMsMax;
    this.#signal = signal;
  }

  /** Undefined if the cluster does not serve the kind. */
  async find({ group, plural }: GroupResource): Promise<Resource | undefined> {
    if (group === "") return { apiVersion: "v1", plural };
    const { groups = [] } = (await this.#ask<{ groups?: Group[] }>("/apis")) ?? {};
    for (const { groupVersion } of groups.find(({ name }) => name === group)?.versions ?? []) {
      const served = await this.#ask<{ resources?: { name: string }[] }>(`/apis/${groupVersion}`);
      if (served?.resources?.some(({ name }) => name === plural)) return { apiVersion: groupVersion, plural };
    }
    return undefined;
  }

  #ask<Answer>(path: string): Promise<Answer | undefined> {
    let known = this.#answers.get(path);
    const nowMs = this.#client.clock.monotonicMs();
    if (!known || nowMs - known.atMs >= this.#ageMsMax) {
      known = { atMs: nowMs, answer: this.#client.find(path, { signal: this.#signal }) };
      known.answer.catch(() => this.#answers.delete(path));
      this.#answers.set(path, known);
    }
    return known.answer as Promise<Answer | undefined>;
  }
}

/** Names the RBAC rule that a 403 asks for. */
export function missingRule({ group, plural }: GroupResource, namespace: string | undefined, verbs: string[]): string {
  const rule = `{apiGroups: ["${group}"], resources: ["${plural}"], verbs: ["${verbs.join('", "')}"]}`;
  const [where, role] = namespace ? [`in the namespace ${namespace}`, "Role"] : ["across the cluster", "ClusterRole"];
  return `may not ${verbs.join(" and ")} ${group ? `${plural}.${group}` : plural} ${where}: that needs a ${role} with the rule ${rule}`;
}

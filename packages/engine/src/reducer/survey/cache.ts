import { SURVEY_CACHE_ENTRIES_MAX } from "../../context/limits.ts";
import { getOrAdd } from "../../model/collections.ts";
import { type ClusterState, hourOf, takeChangedFromMs } from "../state.ts";

interface Entry {
  value: unknown;
  weight: number;
  /** The hour that it is about, or else the revision of the context that it was made from. */
  hour?: number;
  revision?: number;
}

/** Thousands of workloads wait for the same thing, so what is found for one is kept until the cluster's past changes. */
export class SurveyCache {
  readonly #cluster: ClusterState;
  readonly #entries = new Map<string, Entry>();
  #weight = 0;

  constructor(cluster: ClusterState) {
    this.#cluster = cluster;
  }

  ofHour<Value>(key: string, hour: number, make: () => Value, weigh: (value: Value) => number): Value {
    const changedFromMs = takeChangedFromMs(this.#cluster);
    if (changedFromMs !== undefined) {
      const changed = hourOf(changedFromMs);
      for (const [other, entry] of this.#entries) if ((entry.hour ?? -1) >= changed) this.#drop(other);
    }
    return this.#get(`${hour} ${key}`, { hour }, make, weigh);
  }

  ofContext<Value>(key: string, make: () => Value, weigh: (value: Value) => number): Value {
    const revision = this.#cluster.contextRevision;
    if (this.#entries.get(key)?.revision !== revision) this.#drop(key);
    return this.#get(key, { revision }, make, weigh);
  }

  #get<Value>(key: string, about: Partial<Entry>, make: () => Value, weigh: (value: Value) => number): Value {
    const known = this.#entries.get(key);
    if (known) return known.value as Value;
    const value = make();
    const weight = weigh(value) + key.length / 16;
    this.#weight += weight;
    for (const oldest of this.#entries.keys()) {
      if (this.#weight <= SURVEY_CACHE_ENTRIES_MAX) break;
      this.#drop(oldest);
    }
    this.#entries.set(key, { ...about, value, weight });
    return value;
  }

  #drop(key: string): void {
    this.#weight -= this.#entries.get(key)?.weight ?? 0;
    this.#entries.delete(key);
  }
}

const caches = new WeakMap<ClusterState, SurveyCache>();

export const cacheOf = (cluster: ClusterState): SurveyCache =>
  getOrAdd(caches, cluster, () => new SurveyCache(cluster));

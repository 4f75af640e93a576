import { randomUUID } from "node:crypto";
import { hostname } from "node:os";
import { UserError } from "@jobclock/engine";
import { ApiError, hasCode } from "./api-error.ts";
import { type ApiClient, pathOf } from "./client.ts";
import { missingRule } from "./discovery.ts";
import { LEASE_RENEW_MS_MAX, LEASE_RETRY_MS, LEASE_SECONDS } from "./limits.ts";

interface Stored {
  metadata: { name: string; resourceVersion?: string };
  spec?: { holderIdentity?: string; acquireTime?: string; leaseDurationSeconds?: number; leaseTransitions?: number };
}

const LEASES = { group: "coordination.k8s.io", apiVersion: "coordination.k8s.io/v1", plural: "leases" };
const REQUEST = { timeoutMs: LEASE_RETRY_MS };

/** The API server takes only microseconds here. */
const microTime = (api: ApiClient): string => new Date(api.serverClock.nowMs()).toISOString().replace("Z", "000Z");

/** Elects one of a cluster's recorders. Expiry goes by how long we have seen no change, so no clocks are compared. */
export class Lease {
  readonly #api: ApiClient;
  readonly #namespace: string;
  readonly #name: string;
  readonly #identity = `${hostname()}_${randomUUID()}`;
  #stored: Stored | undefined;
  #changedAtMs = 0;
  #renewedAtMs = -Infinity;

  constructor(api: ApiClient, namespace: string, name: string) {
    this.#api = api;
    this.#namespace = namespace;
    this.#name = name;
  }

  get isHeld(): boolean {
    return this.#api.clock.monotonicMs() - this.#renewedAtMs < LEASE_RENEW_MS_MAX;
  }

  /** Resolves once it is ours, or is aborted. `onWait` is told who has it, or what is in the way. */
  async acquire(onWait: (why: string) => void, signal: AbortSignal): Promise<void> {
    for (let told = ""; !signal.aborted; await this.#api.clock.pause(LEASE_RETRY_MS, signal)) {
      const why = await this.#attempt();
      if (this.isHeld) return;
      if (why !== told) onWait(why);
      told = why;
    }
  }

  /** Renews it, and resolves once it is lost, or is aborted. */
  async keep(signal: AbortSignal): Promise<void> {
    while (this.isHeld) {
      await this.#api.clock.pause(LEASE_RETRY_MS, signal);
      if (signal.aborted) return;
      await this.#attempt();
    }
  }

  /** Spares the next leader the wait. If this fails, the Lease just expires. */
  async release(): Promise<void> {
    const wasHeld = this.isHeld;
    this.#renewedAtMs = -Infinity;
    if (wasHeld) await Promise.allSettled([this.#write({ ...this.#stored?.spec, holderIdentity: "" })]);
  }

  async #attempt(): Promise<string> {
    try {
      const stored = await this.#api.find<Stored>(pathOf(LEASES, this.#namespace, this.#name), REQUEST);
      const nowMs = this.#api.clock.monotonicMs();
      if (stored?.metadata.resourceVersion !== this.#stored?.metadata.resourceVersion) this.#changedAtMs = nowMs;
      this.#stored = stored;
      const { holderIdentity, acquireTime, leaseDurationSeconds = 0, leaseTransitions = -1 } = stored?.spec ?? {};
      const isOurs = holderIdentity === this.#identity;
      if (!isOurs) this.#renewedAtMs = -Infinity;
      if (holderIdentity && !isOurs && nowMs - this.#changedAtMs < leaseDurationSeconds * 1000) {
        return `${holderIdentity} holds the Lease ${this.#namespace}/${this.#name}`;
      }
      const term = isOurs
        ? { acquireTime, leaseTransitions }
        : { acquireTime: microTime(this.#api), leaseTransitions: leaseTransitions + 1 };
      await this.#write({ ...term, holderIdentity: this.#identity, leaseDurationSeconds: LEASE_SECONDS });
      this.#renewedAtMs = nowMs;
      return "";
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      if (this.#stored || error.isTransient || hasCode(error, 409)) return error.message;
      const isRefused = hasCode(error, 403);
      const why = isRefused ? missingRule(LEASES, this.#namespace, ["get", "create", "update"]) : error.message;
      throw new UserError(`cannot take the Lease ${this.#namespace}/${this.#name}: ${why}`);
    }
  }

  /** Carries the version that was read, so that of two candidates only one succeeds. */
  async #write(spec: Stored["spec"]): Promise<void> {
    const lease = {
      metadata: this.#stored?.metadata ?? { name: this.#name },
      spec: { ...spec, renewTime: microTime(this.#api) },
    };
    this.#stored = await (this.#stored
      ? this.#api.request<Stored>("PUT", pathOf(LEASES, this.#namespace, this.#name), lease, REQUEST)
      : this.#api.create<Stored>(pathOf(LEASES, this.#namespace), lease, REQUEST));
  }
}

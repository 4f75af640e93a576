import type { Scope } from "@jobclock/projections/api";

export interface Caller {
  user?: string;
  /** Absent for one who may see everything. */
  scope?: Scope;
}

export interface Credentials {
  host?: string;
  authorization?: string;
}

/** Says who is asking, or throws the `HTTPException` that refuses them. */
export type Gate = (credentials: Credentials) => Promise<Caller>;

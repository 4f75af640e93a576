export type Params = Record<string, string | undefined>;
export type SetParams = (changes: Params) => void;

export interface Routed {
  params: Params;
  setParams: SetParams;
}

/** The whole state of a view. It lives after the `#`, so that it works from a file and never reaches a server. */
export interface Route {
  view: string;
  params: Params;
}

export function hrefOf({ view, params }: Route): string {
  const query = new URLSearchParams();
  for (const [name, value] of Object.entries(params)) if (value) query.set(name, value);
  return `#/${view}${query.size ? `?${query}` : ""}`;
}

export const fleetHref = (params: Params = {}): string => hrefOf({ view: "fleet", params });

export const workloadHref = ({ cluster, uid }: { cluster: string; uid: string }): string =>
  hrefOf({ view: "workload", params: { cluster, uid } });

export function routeOf(hash: string): Route {
  const [, view = "", query = ""] = /^#\/([^?]*)\??(.*)$/.exec(hash) ?? [];
  return { view, params: Object.fromEntries(new URLSearchParams(query)) };
}

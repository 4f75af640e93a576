/** As `starvedToMs`, marks a summary that is out of date. No later search by time finds it again. */
export const POSTPONED = -1;

/**
 * A facet is one combination of the values that lists filter on. There are few of them, so any mix of filters comes
 * down to a set of facets, and one index serves all. What is large is in `contents`, to keep scans short: the summary,
 * and the facts with their keys. A ledger is drawn from those when it is asked for. A key's hash takes a quarter of the
 * key's room.
 */
export const SCHEMA = `
  CREATE TABLE IF NOT EXISTS facets (
    facet INTEGER PRIMARY KEY, cluster TEXT, namespace TEXT, kind TEXT, queue TEXT, result TEXT, findings TEXT,
    UNIQUE (namespace, cluster, kind, queue, result, findings));
  CREATE TABLE IF NOT EXISTS workloads (
    id INTEGER PRIMARY KEY, uid TEXT, cluster TEXT, name TEXT, facet INTEGER, createdAtMs INTEGER,
    drawnToMs INTEGER, coveredToMs INTEGER, starvedToMs INTEGER, era INTEGER, owner TEXT, UNIQUE (uid, cluster));
  CREATE INDEX IF NOT EXISTS byTime ON workloads (createdAtMs, facet);
  CREATE INDEX IF NOT EXISTS byFacet ON workloads (facet, createdAtMs, uid);
  CREATE INDEX IF NOT EXISTS byName ON workloads (name, createdAtMs);
  CREATE INDEX IF NOT EXISTS byCoverage ON workloads (cluster, coveredToMs);
  CREATE INDEX IF NOT EXISTS byStarvation ON workloads (cluster, starvedToMs) WHERE starvedToMs NOT NULL;
  CREATE INDEX IF NOT EXISTS postponed ON workloads (starvedToMs) WHERE starvedToMs = ${POSTPONED};
  CREATE INDEX IF NOT EXISTS outOfSight ON workloads (id) WHERE drawnToMs > coveredToMs;
  CREATE TABLE IF NOT EXISTS contents (id INTEGER PRIMARY KEY, summary BLOB, facts BLOB);
  CREATE TABLE IF NOT EXISTS keys (hash INTEGER, id INTEGER, PRIMARY KEY (hash, id)) WITHOUT ROWID`;

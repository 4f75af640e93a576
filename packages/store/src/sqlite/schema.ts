/**
 * A facet is one combination of the values that lists filter on. There are few of them, so any mix of filters comes
 * down to a set of facets, and one index serves all. Large columns have tables of their own, to keep scans short.
 */
export const SCHEMA = `
  CREATE TABLE IF NOT EXISTS facets (
    facet INTEGER PRIMARY KEY, cluster TEXT, namespace TEXT, kind TEXT, queue TEXT, result TEXT, findings TEXT,
    UNIQUE (namespace, cluster, kind, queue, result, findings));
  CREATE TABLE IF NOT EXISTS workloads (
    id INTEGER PRIMARY KEY, uid TEXT, cluster TEXT, name TEXT, facet INTEGER,
    createdAtMs INTEGER, endedAtMs INTEGER, starvedToMs INTEGER, era INTEGER, UNIQUE (uid, cluster));
  CREATE INDEX IF NOT EXISTS byTime ON workloads (createdAtMs, uid, facet);
  CREATE INDEX IF NOT EXISTS byFacet ON workloads (facet, createdAtMs, uid);
  CREATE INDEX IF NOT EXISTS byName ON workloads (name, createdAtMs, uid, facet);
  CREATE INDEX IF NOT EXISTS byEnd ON workloads (cluster, endedAtMs);
  CREATE INDEX IF NOT EXISTS byStarvation ON workloads (cluster, starvedToMs) WHERE starvedToMs NOT NULL;
  CREATE TABLE IF NOT EXISTS summaries (id INTEGER PRIMARY KEY, row TEXT);
  CREATE TABLE IF NOT EXISTS ledgers (id INTEGER PRIMARY KEY, ledger TEXT);
  CREATE TABLE IF NOT EXISTS facts (id INTEGER PRIMARY KEY, keys TEXT, deflated BLOB);
  CREATE TABLE IF NOT EXISTS keys (key TEXT PRIMARY KEY, id INTEGER) WITHOUT ROWID;
  CREATE TRIGGER IF NOT EXISTS dropParts AFTER DELETE ON workloads BEGIN
    DELETE FROM keys WHERE key IN (SELECT value FROM facts, json_each(facts.keys) WHERE facts.id = old.id) AND id = old.id;
    DELETE FROM summaries WHERE id = old.id;
    DELETE FROM ledgers WHERE id = old.id;
    DELETE FROM facts WHERE id = old.id;
  END`;

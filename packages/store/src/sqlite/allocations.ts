import { type Allocation, type AllocationArchive, HOUR_MS } from "@jobclock/engine";
import { ALLOCATION } from "./packing.ts";
import type { Sql } from "./sql.ts";

/** `hours` is the length, rounded up to a power of two. Within one length, those in a period are those that end near it. */
export const ALLOCATIONS_SCHEMA = `
  CREATE TABLE IF NOT EXISTS allocations (
    uid TEXT, cluster TEXT, hours INTEGER, fromMs INTEGER, toMs INTEGER, packed BLOB, UNIQUE (uid, cluster));
  CREATE INDEX IF NOT EXISTS byEnd ON allocations (cluster, hours, toMs)`;

const OF_EACH_LENGTH = `json_each('[${Array.from({ length: 33 }, (_, power) => 2 ** power)}]')
  CROSS JOIN allocations ON cluster = ?1 AND hours = value`;

/** What the pods of one cluster held long ago. */
export function allocationsIn(sql: Sql, cluster: string): AllocationArchive {
  return {
    put(allocation) {
      const { uid, fromMs, toMs } = allocation;
      const hours = 2 ** Math.ceil(Math.log2(Math.max(1, (toMs - fromMs) / HOUR_MS)));
      const packed = ALLOCATION.pack(JSON.stringify(allocation));
      sql.run("INSERT INTO allocations VALUES (?, ?, ?, ?, ?, ?)", uid, cluster, hours, fromMs, toMs, packed);
    },
    get(uid) {
      const found = sql.first<[Uint8Array]>(
        "SELECT packed FROM allocations WHERE uid = ? AND cluster = ?",
        uid,
        cluster,
      );
      return found && ALLOCATION.unpack(found[0]);
    },
    during({ fromMs, toMs }) {
      const find = `SELECT packed FROM ${OF_EACH_LENGTH} WHERE toMs > ?2 AND toMs < ?3 + value * ${HOUR_MS} AND fromMs < ?3`;
      return sql.all<[Uint8Array]>(find, cluster, fromMs, toMs).map(([packed]) => ALLOCATION.unpack(packed));
    },
    remove(uid) {
      sql.run("DELETE FROM allocations WHERE uid = ? AND cluster = ?", uid, cluster);
    },
    prune(beforeMs) {
      const ended = `SELECT allocations.rowid FROM ${OF_EACH_LENGTH} WHERE toMs < ?2`;
      sql.run(`DELETE FROM allocations WHERE rowid IN (${ended})`, cluster, beforeMs);
    },
  };
}

/** Changes go to `own`, and `base` is only read. */
export function overlaidAllocations(own: AllocationArchive, base: AllocationArchive): AllocationArchive {
  const removed = new Set<string>();
  let prunedBeforeMs = 0;
  const isLeft = ({ uid, toMs = Infinity }: Allocation) => !removed.has(uid) && toMs >= prunedBeforeMs;
  return {
    put: own.put,
    get(uid) {
      const below = base.get(uid);
      return below && isLeft(below) ? below : own.get(uid);
    },
    during: (period) => [...base.during(period).filter(isLeft), ...own.during(period)],
    remove(uid) {
      removed.add(uid);
      own.remove(uid);
    },
    prune(beforeMs) {
      prunedBeforeMs = Math.max(prunedBeforeMs, beforeMs);
      own.prune(beforeMs);
    },
  };
}

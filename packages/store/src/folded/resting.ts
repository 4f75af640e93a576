import type { Fold, WorkloadFacts, WorkloadId } from "@jobclock/engine";
import type { Sheets } from "@jobclock/projections/report";
import { sheetsOf } from "@jobclock/projections/sheet";
import { type Summary, summariesOf } from "@jobclock/projections/summary";
import { compress, decompress } from "../compression.ts";
import { RESTING_WORKLOADS_MAX } from "../limits.ts";
import type { Checkpoint, Mark } from "../sqlite/checkpoint.ts";
import { CacheDamage } from "../sqlite/damage.ts";
import { unsettledIn } from "../sqlite/sheets.ts";
import type { SqliteStore } from "../sqlite/sqlite-store.ts";
import type { Cache } from "./cache.ts";

/** What the rollups lack, as it stood when the cache was closed. With it, a report need not restore the fold. */
interface Resting {
  atMs: number;
  summaries: Summary[];
}

interface Folded {
  fold: Fold;
  history: SqliteStore;
  factsOf(id: WorkloadId): WorkloadFacts | undefined;
}

/** Readies the cache for reports. Call it last before the checkpoint that closes it. */
export function putToRest(folded: Folded, checkpoint: Checkpoint, mark: Mark): void {
  const { fold, history } = folded;
  history.rollups.rollUp();
  const atMs = fold.newestMs ?? 0;
  const ids = [...fold.workloads(), ...unsettledIn(history.sql, () => atMs)];
  if (ids.length > RESTING_WORKLOADS_MAX) return;
  const summaries = ids.flatMap((id) => {
    const facts = folded.factsOf(id);
    return facts ? [...summariesOf([facts], atMs)] : [];
  });
  const resting: Resting = { atMs, summaries };
  checkpoint.rest(mark, compress(JSON.stringify(resting)));
}

/** Undefined if the cache has moved on since it was last closed. */
export function sheetsAtRest({ checkpoint, history }: Cache): Sheets | undefined {
  const packed = checkpoint.resting();
  if (!packed) return undefined;
  let resting: Resting;
  try {
    resting = JSON.parse(decompress(packed));
  } catch (cause) {
    throw new CacheDamage("its open workloads are damaged", { cause });
  }
  const { atMs, summaries } = resting;
  return {
    atMs,
    *sheets(window) {
      yield* sheetsOf(summaries);
      yield* history.sheets(window, { atMsIn: () => atMs, factsOf: () => undefined });
    },
  };
}

import { formatInstant, type Ledger, ledgerOf, workloadKey } from "@jobclock/engine";
import type { Log } from "@jobclock/log";
import { ledgerToJson } from "@jobclock/projections";
import type { Summary } from "@jobclock/projections/summary";
import { evidenceFinder, LiveSource } from "@jobclock/server/view";
import type { FoldedLog } from "@jobclock/store";
import { isSelected } from "@jobclock/store";
import { policyOf } from "../options/audit.ts";
import { stopOnSignal } from "../stop-signal.ts";
import { printable, printableJson, warn } from "../terminal.ts";
import { withFoldedLog } from "../with-log.ts";
import type { ReplayOptions } from "./index.ts";

const stateOf = ({ outcome, state, reason }: Summary | Ledger): string =>
  `${outcome?.result ?? state}${reason === undefined ? "" : `, ${reason}`}`;

function lineOf(ledger: Ledger): string {
  const { cluster, namespace, kind, name, message, intervals, stalls } = ledger;
  const sinceMs = Math.max(intervals.at(-1)?.fromMs ?? ledger.createdAtMs, stalls.at(-1)?.surfacedAtMs ?? 0);
  const isNew = !ledger.outcome && ledger.state !== intervals.at(-1)?.state;
  const at = formatInstant(ledger.endedAtMs ?? (isNew ? ledger.drawnToMs : sinceMs));
  return printable(`${at} ${cluster} ${kind} ${namespace}/${name}: ${stateOf(ledger)}${message ? `: ${message}` : ""}`);
}

/** Tells each workload's state and reason, and every change of them, until the signal. */
async function tellChanges(
  log: Log,
  folded: FoldedLog,
  options: ReplayOptions,
  tell: (ledger: Ledger) => void,
  signal: AbortSignal,
): Promise<void> {
  const { fold, history } = folded;
  const policy = policyOf(options);
  const logger = { error: ({ err, uid }: { err: Error; uid: string }) => warn(`workload ${uid}: ${err.message}`) };
  const source = new LiveSource({ fold, history, policy, logger, recordsOf: evidenceFinder(log) });
  const startMs = fold.newestMs ?? 0;
  const told = new Map<string, string>();
  source.subscribe(({ rows, removed }) => {
    for (const row of rows) {
      const before = told.get(workloadKey(row));
      told.set(workloadKey(row), stateOf(row));
      if (before === undefined ? (row.endedAtMs ?? Infinity) <= startMs : before === stateOf(row)) continue;
      const facts = folded.factsOf(row);
      const ledger =
        facts &&
        isSelected(facts, options) &&
        ledgerOf(facts, row.endedAtMs === undefined ? row.drawnToMs : (fold.newestMs ?? 0), policy);
      if (ledger) tell(ledger);
    }
    for (const id of removed) told.delete(workloadKey(id));
  });
  folded.onChange((ids, batch) => source.changed(ids, batch));
  folded.onRetire((ids) => {
    source.retired(ids);
    for (const id of ids) told.delete(workloadKey(id));
  });
  await source.start(signal);
  await folded.follow(signal);
}

export function follow(options: ReplayOptions): Promise<void> {
  const textOf = (ledger: Ledger) => (options.json ? printableJson(ledgerToJson(ledger)) : lineOf(ledger));
  const tail = (folded: FoldedLog, log: Log) => {
    const stop = stopOnSignal();
    const tell = (ledger: Ledger) => process.stdout.write(`${textOf(ledger)}\n`);
    return tellChanges(log, folded, options, tell, stop.signal).finally(() => stop.abort());
  };
  return withFoldedLog(options.log, tail, "follower");
}

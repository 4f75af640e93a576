// Holds the output of `audit --json` to the ledgers in the incidents' expected.json, which a separate script worked out.
import { corpusWorkloads } from "./corpus.js";

/** Timestamps are whole seconds from several machines, so the two may put an edge a little apart. */
const SLACK_SECONDS = 3;

/** A short state is `starting` to one and `backoff` or `finishing` to the other, so those count as one. */
const STATES = ["queued", "suspended", "blocked", "gated", "stuck", "running"];

function differencesOf(expected, ledger) {
  if (!ledger) return ["is missing"];
  const found = [];
  if ((ledger.outcome?.result ?? null) !== expected.result) found.push(`has the result ${ledger.outcome?.result}`);
  for (const state of STATES) {
    const [seconds, wanted] = [ledger.seconds[state], expected.seconds[state] ?? 0];
    // An open workload's last state lasts until the input ends.
    const mayBeLonger = state === ledger.state && seconds > wanted;
    if (Math.abs(seconds - wanted) > SLACK_SECONDS && !mayBeLonger)
      found.push(`was ${state} for ${seconds}, not ${wanted}`);
  }
  return found;
}

/** One line for each difference. */
export function differencesFrom(expected, all) {
  // The script that worked them out did not count a pod without an owner as a workload.
  const ledgers = all.filter(({ kind }) => kind !== "Pod");
  const byUid = new Map(ledgers.map((ledger) => [ledger.uid, ledger]));
  const found = expected.flatMap((one) => differencesOf(one, byUid.get(one.uid)).map((text) => `${one.name} ${text}`));
  return ledgers.length === expected.length ? found : [`${ledgers.length} workloads, not ${expected.length}`, ...found];
}

export const differencesInCorpus = (options, ledgers) => differencesFrom([...corpusWorkloads(options)], ledgers);

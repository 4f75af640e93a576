import type { EarlierRun, Outcome } from "../model/ledger.ts";
import type { StatusSnapshot } from "../model/status.ts";
import { earliest, latest } from "../model/time.ts";
import { receivedAt, type Version } from "../model/versions.ts";
import { evidenceFor, happenings, type Owner } from "./tree.ts";

export interface Ending {
  atMs: number;
  outcome: Outcome;
  killedByGuess?: boolean;
  evidence?: string;
}

type Versions = Version<StatusSnapshot>[];

/** The versions of one run. Nearly every workload has one, which starts at its creation. */
interface Run {
  fromMs: number;
  versions: Versions;
}

/** A version with no outcome that is known to follow one with an outcome starts a new run. */
function runsOf({ facts, adapter, createdAtMs }: Owner): Run[] {
  if (!adapter?.reruns) return [{ fromMs: createdAtMs, versions: facts.history }];
  const runs: Run[] = [{ fromMs: createdAtMs, versions: [] }];
  for (const [index, version] of facts.history.entries()) {
    const before = facts.history[index - 1];
    const ended = before?.snapshot.outcome;
    if (ended && !version.snapshot.outcome && (version.firstVersion ?? 0) > (before.lastVersion ?? Infinity)) {
      const fromMs =
        receivedAt(version) ??
        latest([ended.atMs, version.snapshot.startedAtMs, version.snapshot.releasedAtMs]) ??
        createdAtMs;
      runs.push({ fromMs, versions: [] });
    }
    runs.at(-1)?.versions.push(version);
  }
  return runs;
}

function decisionIn({ facts }: Owner, run: Run, lastEvidenceMs: () => number): Ending | undefined {
  const decided = run.versions.filter(({ snapshot }) => snapshot.outcome);
  const told = happenings(facts, "end").find(({ atMs }) => run.versions[0] === facts.history[0] || atMs > run.fromMs);
  const first = decided[0]?.snapshot.outcome;
  if (!first)
    return told && { atMs: told.atMs, outcome: { ...told.outcome, message: told.message }, evidence: told.evidence };
  const { atMs: _, killedByGuess, ...outcome } = first;
  const stampedAtMs = earliest(decided.map(({ snapshot }) => snapshot.outcome?.atMs));
  const atMs = stampedAtMs ?? receivedAt(decided[0]) ?? told?.atMs ?? lastEvidenceMs();
  return { atMs, outcome, killedByGuess, evidence: evidenceFor(facts, decided[0]) };
}

/** The runs that another has followed by `atMs`. */
export function earlierRunsOf(owner: Owner, atMs: number): (EarlierRun & { rerunAtMs: number; evidence?: string })[] {
  const runs = runsOf(owner);
  return runs.flatMap((run, index) => {
    const rerunAtMs = runs[index + 1]?.fromMs ?? Infinity;
    const ending = rerunAtMs < Infinity && rerunAtMs <= atMs && decisionIn(owner, run, () => rerunAtMs);
    return ending
      ? { fromMs: run.fromMs, toMs: ending.atMs, outcome: ending.outcome, evidence: ending.evidence, rerunAtMs }
      : [];
  });
}

/** The controller's first decision in the run of `atMs`, or the deletion if that came before. */
export function endingOf(
  owner: Owner,
  lastEvidenceMs: () => number,
  derived?: Ending,
  atMs = Infinity,
): Ending | undefined {
  const { gone, deletedAtMs: requestedAtMs } = owner.facts;
  const deletedAtMs = owner.deletedAtMs ?? (gone && lastEvidenceMs());
  const run = runsOf(owner).findLast(({ fromMs }, index) => index === 0 || fromMs <= atMs) as Run;
  const decision = decisionIn(owner, run, lastEvidenceMs) ?? derived;
  if (deletedAtMs === undefined || (decision && decision.atMs <= deletedAtMs)) return decision;
  const outcome: Outcome =
    gone?.vanished && requestedAtMs === undefined
      ? {
          result: "deleted",
          reason: "Vanished",
          message: "it went during a gap in the watch, and may have finished first",
        }
      : { result: "deleted", reason: "Deleted" };
  return { atMs: deletedAtMs, outcome, evidence: evidenceFor(owner.facts, owner.facts.history.at(-1)) };
}

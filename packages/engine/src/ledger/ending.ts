import type { Outcome } from "../model/ledger.ts";
import { earliest } from "../model/time.ts";
import { receivedAt } from "../model/versions.ts";
import { happenings, type Owner } from "./tree.ts";

export interface Ending {
  atMs: number;
  outcome: Outcome;
}

function decisionOf({ facts }: Owner, lastEvidenceMs: () => number): Ending | undefined {
  const decided = facts.history.filter(({ snapshot }) => snapshot.outcome);
  const [told] = happenings(facts, "end");
  const first = decided[0]?.snapshot.outcome;
  if (!first) return told && { atMs: told.atMs, outcome: { ...told.outcome, message: told.message } };
  const { atMs: _, ...outcome } = first;
  const stampedAtMs = earliest(decided.map(({ snapshot }) => snapshot.outcome?.atMs));
  return { atMs: stampedAtMs ?? receivedAt(decided[0]) ?? told?.atMs ?? lastEvidenceMs(), outcome };
}

/** The controller's first decision, or the deletion if that came before. */
export function endingOf(owner: Owner, lastEvidenceMs: () => number, derived?: Ending): Ending | undefined {
  const { gone, deletedAtMs: requestedAtMs } = owner.facts;
  const deletedAtMs = owner.deletedAtMs ?? (gone && lastEvidenceMs());
  const decision = decisionOf(owner, lastEvidenceMs) ?? derived;
  if (deletedAtMs === undefined || (decision && decision.atMs <= deletedAtMs)) return decision;
  const outcome: Outcome =
    gone?.vanished && requestedAtMs === undefined
      ? {
          result: "deleted",
          reason: "Vanished",
          message: "it went during a gap in the watch, and may have finished first",
        }
      : { result: "deleted", reason: "Deleted" };
  return { atMs: deletedAtMs, outcome };
}

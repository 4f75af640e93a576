import type { Attempt } from "../../model/ledger.ts";
import type { Span } from "../../model/spans.ts";

export interface PodEnding extends NonNullable<Attempt["ending"]> {
  /** Absent if nothing tells when. */
  atMs?: number;
  /** It was taken away before it had finished. */
  deleted?: boolean;
}

/** What a pod did, before its claims are laid over each other. */
export interface PodStory {
  claims: Span[];
  node?: string;
  placedAtMs?: number;
  ending?: PodEnding;
  /** When a main container first started, be it for less than a second. */
  ranAtMs?: number;
  /** When a container that had exited 0 was started again. */
  rerunAtMs?: number;
}

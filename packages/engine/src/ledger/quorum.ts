import type { State } from "../model/ledger.ts";
import { clip, isEmpty, type Span } from "../model/spans.ts";
import { bisect } from "../model/time.ts";

/** From an instant on, this many slots must run. */
export interface Need {
  fromMs: number;
  count: number;
}

const WORSE_THAN_RUNNING: State[] = ["starting", "backoff", "stuck", "gated", "blocked", "queued", "suspended"];
// A slot of which nothing is known may be in either place.
const HOPEFUL: State[] = ["running", "unknown", ...WORSE_THAN_RUNNING];
const FEARFUL: State[] = [
  "running",
  "starting",
  "backoff",
  "stuck",
  "gated",
  "unknown",
  "blocked",
  "queued",
  "suspended",
];

type Census = Map<State, Set<Span>>;

/** The claim of the slot that is `place`th best. */
function nthBest(census: Census, order: State[], place: number): Span | undefined {
  let counted = 0;
  for (const state of order) {
    const claims = census.get(state);
    counted += claims?.size ?? 0;
    if (claims?.size && counted >= place) return claims.values().next().value;
  }
  return undefined;
}

function stateOf(census: Census, place: number): Span | undefined {
  const hoped = nthBest(census, HOPEFUL, place);
  const unknown = census.get("unknown")?.values().next().value;
  return unknown && hoped?.state !== nthBest(census, FEARFUL, place)?.state ? unknown : hoped;
}

/**
 * The state of a group of slots that runs when enough of them do: that of the last one it needs. `claims` are those
 * of unfinished slots, of which each has one at a time, and `needs` ascend.
 */
export function quorum(claims: Span[], needs: Need[]): Span[] {
  const edges = [
    ...claims
      .filter((claim) => !isEmpty(claim))
      .flatMap((claim) => [
        { atMs: claim.fromMs, claim },
        { atMs: claim.toMs, claim },
      ]),
    ...needs.map(({ fromMs }) => ({ atMs: fromMs, claim: undefined })),
  ].sort((a, b) => (a.atMs === b.atMs ? 0 : a.atMs - b.atMs));
  const census: Census = new Map(HOPEFUL.map((state) => [state, new Set()]));
  const result: Span[] = [];
  let unfinished = 0;
  let previous: Span | undefined;
  for (const [index, { atMs, claim }] of edges.entries()) {
    const peers = claim && census.get(claim.state);
    if (peers?.delete(claim as Span)) unfinished--;
    else if (peers?.add(claim as Span)) unfinished++;
    const toMs = edges[index + 1]?.atMs ?? atMs;
    if (toMs === atMs) continue;

    const needed = needs[bisect(needs, ({ fromMs }) => fromMs > atMs) - 1]?.count ?? unfinished;
    const chosen = stateOf(census, Math.max(1, Math.min(needed, unfinished)));
    const last = result.at(-1);
    if (chosen && last && chosen === previous) last.toMs = toMs;
    else if (chosen) result.push(clip(chosen, atMs, toMs));
    previous = chosen;
  }
  return result;
}

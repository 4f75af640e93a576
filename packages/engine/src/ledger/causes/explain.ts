import { cronSchedule } from "../../context/cron-job.ts";
import { namespace as namespaceKind } from "../../context/namespace.ts";
import { clusterQueueIn } from "../../context/queue-waits.ts";
import { snapshotAt } from "../../context/spells.ts";
import type { Cause, Unseen } from "../../model/causes.ts";
import { sumOf } from "../../model/collections.ts";
import type { WorkloadFacts } from "../../model/facts.ts";
import type { Ledger } from "../../model/ledger.ts";
import { REACTION_MS_MAX } from "../../model/limits.ts";
import { lengthOf, type Span, toIntervals } from "../../model/spans.ts";
import type { WorkloadView } from "../view.ts";
import { acceleratorUseOf } from "./accelerators.ts";
import { nameLongestHoldUps } from "./blame.ts";
import { lostAttemptsOf, lostWorkOf } from "./lost-work.ts";
import { piecesOf } from "./pieces.ts";
import { totalsOf } from "./totals.ts";
import type { Piece, Scene } from "./why.ts";

type Explanation = Pick<
  Ledger,
  "intervals" | "causes" | "unseen" | "lostWork" | "accelerators" | "ownerLabels" | "namespaceLabels" | "clusterQueue"
>;

/** Nodes are not missed for less of the blocked time than this. */
const UNSEEN_SHARE_MIN = 0.25;

/** What would have told a cause that was left out, its side, or who held what it waited for. */
function unseenFor({ neighbours }: Scene, pieces: Piece[], causes: Cause[]): Unseen[] | undefined {
  const isUnplaced = ({ state, reason, why, message }: Piece) =>
    state === "blocked" &&
    reason === "Unschedulable" &&
    message !== undefined &&
    !why?.by.some(({ holds }) => holds) &&
    (!why || ["no-room", "too-big", "no-matching-node", "tainted", "cordoned"].includes(why.code));
  const lacksNodes =
    !neighbours.surveys?.some(({ nodes }) => nodes) &&
    sumOf(pieces.filter(isUnplaced), lengthOf) >
      sumOf(
        pieces.filter(({ state }) => state === "blocked"),
        lengthOf,
      ) *
        UNSEEN_SHARE_MIN;
  const lacksHolders = causes.some(
    ({ code, by, ms }) => /^(no-room|queue-full)$/.test(code) && ms > REACTION_MS_MAX && !by.some(({ holds }) => holds),
  );
  const isSelfInflicted = neighbours.surveys?.some(({ holdsItself }) => holdsItself);
  const unseen: Unseen[] = [
    ...(lacksNodes ? ["nodes" as const] : []),
    ...(lacksHolders && !isSelfInflicted ? ["namespaces" as const] : []),
  ];
  return unseen.length ? unseen : undefined;
}

/** The timeline as intervals, with why it waited and what that cost. */
export function explain(
  view: WorkloadView,
  facts: WorkloadFacts,
  timeline: Span[],
): Explanation & ReturnType<typeof acceleratorUseOf> {
  const { tree, untilMs, ending, gang } = view;
  const hasEnded = ending ? ending.atMs <= untilMs : view.lastEvidenceMs !== undefined;
  const neighbours = facts.neighbours ?? {};
  const scene = { view, neighbours, namespace: tree.root.facts.namespace, nowMs: hasEnded ? undefined : untilMs };
  const pieces = piecesOf(scene, timeline);
  const intervals = toIntervals(pieces, { fromMs: tree.root.createdAtMs, toMs: untilMs }, gang);
  if (gang) nameLongestHoldUps(view, pieces, intervals);
  const causes = totalsOf(scene, pieces);
  const lost = lostAttemptsOf(scene, intervals);
  const { context } = neighbours;
  return {
    intervals,
    causes,
    unseen: unseenFor(scene, pieces, causes),
    lostWork: lostWorkOf(scene, lost),
    ...acceleratorUseOf(scene, intervals, lost),
    ownerLabels: context && snapshotAt(cronSchedule, context, untilMs)?.labels,
    namespaceLabels: context && snapshotAt(namespaceKind, context, untilMs)?.labels,
    clusterQueue: context && clusterQueueIn(context, untilMs),
  };
}

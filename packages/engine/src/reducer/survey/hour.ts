import type { Demand } from "../../context/demand.ts";
import { type Constraints, HOSTNAME, matches, type Standing, standingOf } from "../../context/node-fit.ts";
import { compareText, getOrAdd, isSameJson, sumOf } from "../../model/collections.ts";
import type { Period } from "../../model/ledger.ts";
import type { Allocation, Room } from "../../model/neighbours.ts";
import type { ClusterState } from "../state.ts";
import { cacheOf } from "./cache.ts";
import { Candidates, labelsUnder } from "./candidates.ts";
import { Pool } from "./pool.ts";
import { runsOf } from "./rooms.ts";

/** An allocation, for the time in which it was in the way. */
export interface Obstruction extends Period {
  uid: string;
  name: string;
  allocation: Allocation;
  amount: number;
}

/** How one hour went for one demand. */
export interface Hour {
  nodes: number;
  matching: number;
  runs: Room[][];
  /** The largest first. */
  obstructions: Obstruction[];
}

const namesOneNode = ({ nodeSelector, nodeTerms }: Constraints): boolean =>
  nodeSelector?.[HOSTNAME] !== undefined ||
  (nodeTerms?.length === 1 &&
    [...(nodeTerms[0]?.matchExpressions ?? []), ...(nodeTerms[0]?.matchFields ?? [])].some(
      ({ key, operator, values }) =>
        (key === HOSTNAME || key === "metadata.name") && operator === "In" && values?.length === 1,
    ));

function isOpenUnseen({ pod, unseen }: Demand, allocation: Allocation): boolean {
  if (!pod || unseen === "all") return true;
  return (
    (unseen === "matched" || namesOneNode(pod)) && matches(pod, allocation.node ?? "", labelsUnder(allocation), true)
  );
}

export const largestFirst = (a: { amount: number; name: string; uid: string }, b: typeof a): number =>
  b.amount - a.amount || compareText(a.name, b.name) || compareText(a.uid, b.uid);

type Change = { atMs: number; ends?: boolean; apply(): void };

function roomsAfter(changes: Change[], pool: Pool, fromMs: number): Room[] {
  const rooms: Room[] = [];
  const note = (atMs: number) => {
    const room = pool.room(atMs);
    if (!isSameJson({ ...rooms.at(-1), fromMs: atMs }, room) || !rooms.length) rooms.push(room);
  };
  let nowMs = fromMs;
  for (const { atMs, apply } of changes.sort((a, b) => a.atMs - b.atMs || Number(b.ends ?? 0) - Number(a.ends ?? 0))) {
    if (atMs > nowMs) note(nowMs);
    nowMs = atMs;
    apply();
  }
  note(nowMs);
  return rooms;
}

function surveyHour(cluster: ClusterState, demand: Demand, hour: number): Hour {
  const { pod, resource = "" } = demand;
  const candidates = new Candidates(cluster, demand, hour);
  const { period } = candidates;
  const pool = new Pool(demand);
  const changes: Change[] = [];
  const during = ({ fromMs, toMs }: Period, begin: () => void, end: () => void) => {
    if (fromMs > period.fromMs) changes.push({ atMs: fromMs, apply: begin });
    else begin();
    if (toMs < period.toMs) changes.push({ atMs: toMs, ends: true, apply: end });
  };

  const matched = new Map<string, (Period & { standing: Standing })[]>();
  for (const spell of pod ? candidates.spells : []) {
    const { name, snapshot, fromMs, toMs } = spell;
    const standing = standingOf(pod ?? {}, name, snapshot);
    if (standing === "unmatched") continue;
    getOrAdd(matched, name, () => []).push({ fromMs, toMs, standing });
    during(
      spell,
      () => pool.setNode(name, standing, snapshot),
      () => pool.setNode(name),
    );
  }

  const heldBy = (allocation: Allocation): Obstruction => {
    const { fromMs, toMs = Infinity, amounts, uid, name } = allocation;
    return { fromMs, toMs, uid, name, allocation, amount: amounts[resource] as number };
  };
  const obstructions = candidates.nodeless.filter((allocation) => isOpenUnseen(demand, allocation)).map(heldBy);
  const byNode = matched.size ? candidates.allocations : undefined;
  for (const [name, spells] of matched) {
    for (const held of byNode?.get(name)?.map(heldBy) ?? []) {
      during(
        held,
        () => pool.use(name, held.amount),
        () => pool.use(name, -held.amount),
      );
      for (const { standing, fromMs, toMs } of spells) {
        if (standing !== "usable") continue;
        obstructions.push({ ...held, fromMs: Math.max(held.fromMs, fromMs), toMs: Math.min(held.toMs, toMs) });
      }
    }
  }
  obstructions.sort(largestFirst);
  if (!pod) return { nodes: 0, matching: 0, runs: [], obstructions };
  const runs = runsOf(roomsAfter(changes, pool, period.fromMs));
  return { nodes: candidates.nodes.size, matching: matched.size, runs, obstructions };
}

export const hourFor = (cluster: ClusterState, demand: Demand, hour: number): Hour =>
  cacheOf(cluster).ofHour(
    demand.key,
    hour,
    () => surveyHour(cluster, demand, hour),
    ({ runs, obstructions }) => sumOf(runs, ({ length }) => length) + obstructions.length,
  );

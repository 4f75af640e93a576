import { ofKind } from "../../context/adapter.ts";
import type { Demand } from "../../context/demand.ts";
import { type NodeSnapshot, node } from "../../context/node.ts";
import { type Constraints, HOSTNAME, matches, type Standing, standingOf } from "../../context/node-fit.ts";
import { type Spell, spellsOf } from "../../context/spells.ts";
import { compareText, getOrAdd, isSameJson } from "../../model/collections.ts";
import type { Period } from "../../model/ledger.ts";
import type { Allocation, Room } from "../../model/neighbours.ts";
import { overlapMs } from "../../model/spans.ts";
import { allocationsAround } from "../allocations.ts";
import { contextOfKind } from "../context.ts";
import { type ClusterState, HOUR_MS } from "../state.ts";
import { cacheOf } from "./cache.ts";
import { Pool } from "./pool.ts";

export interface NodeSpell extends Spell<NodeSnapshot> {
  name: string;
}

/** An allocation, for the time in which it was in the way. */
export interface Obstruction extends Period {
  allocation: Allocation;
  amount: number;
}

/** How one hour went for one demand. */
export interface Hour {
  nodes: number;
  matching: number;
  rooms: Room[];
  /** The largest first. */
  obstructions: Obstruction[];
}

export const nodeSpellsOf = (cluster: ClusterState): NodeSpell[] =>
  cacheOf(cluster).ofContext(
    node.kind,
    () =>
      ofKind(node, contextOfKind(cluster, node.kind)).flatMap((object) =>
        spellsOf(object).map((spell) => ({ ...spell, name: object.name })),
      ),
    (spells) => spells.length,
  );

const namesOneNode = ({ nodeSelector, nodeTerms }: Constraints): boolean =>
  nodeSelector?.[HOSTNAME] !== undefined ||
  (nodeTerms?.length === 1 &&
    [...(nodeTerms[0]?.matchExpressions ?? []), ...(nodeTerms[0]?.matchFields ?? [])].some(
      ({ key, operator, values }) =>
        (key === HOSTNAME || key === "metadata.name") && operator === "In" && values?.length === 1,
    ));

/** Of a node that the input lacks, only its name is known, and the labels that a pod on it selects. */
function isOpenUnseen({ pod = {}, unseen }: Demand, { node: name = "", nodeSelector }: Allocation): boolean {
  if (unseen === "all") return true;
  return (unseen === "matched" || namesOneNode(pod)) && matches(pod, name, { [HOSTNAME]: name, ...nodeSelector }, true);
}

export const largestFirst = (a: { amount: number; fromMs: number; uid: string }, b: typeof a): number =>
  b.amount - a.amount || a.fromMs - b.fromMs || compareText(a.uid, b.uid);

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
  const { pod, resource = "", namespace } = demand;
  const period = { fromMs: hour * HOUR_MS, toMs: (hour + 1) * HOUR_MS };
  const pool = new Pool(demand);
  const changes: Change[] = [];
  const during = ({ fromMs, toMs }: Period, begin: () => void, end: () => void) => {
    if (fromMs > period.fromMs) changes.push({ atMs: fromMs, apply: begin });
    else begin();
    if (toMs < period.toMs) changes.push({ atMs: toMs, ends: true, apply: end });
  };

  const matched = new Map<string, (Period & { standing: Standing })[]>();
  for (const spell of pod ? nodeSpellsOf(cluster) : []) {
    if (!overlapMs(spell, period)) continue;
    const { name, snapshot, fromMs, toMs } = spell;
    const standing = standingOf(pod ?? {}, name, snapshot);
    const spells = getOrAdd(matched, name, () => []);
    if (standing === "unmatched") continue;
    spells.push({ fromMs, toMs, standing });
    during(
      spell,
      () => pool.setNode(name, standing, snapshot),
      () => pool.setNode(name),
    );
  }

  const obstructions: Obstruction[] = [];
  for (const allocation of resource ? allocationsAround(cluster, hour) : []) {
    const amount = allocation.amounts[resource];
    if (!amount || (namespace !== undefined && allocation.namespace !== namespace)) continue;
    const { node: name = "", fromMs, toMs = Infinity } = allocation;
    const held = { fromMs, toMs, allocation, amount };
    if (!overlapMs(held, period)) continue;
    const spells = matched.get(name);
    if (!spells && (!pod || isOpenUnseen(demand, allocation))) obstructions.push(held);
    if (spells?.length)
      during(
        held,
        () => pool.use(name, amount),
        () => pool.use(name, -amount),
      );
    for (const spell of spells ?? []) {
      if (spell.standing === "usable")
        obstructions.push({
          allocation,
          amount,
          fromMs: Math.max(fromMs, spell.fromMs),
          toMs: Math.min(toMs, spell.toMs),
        });
    }
  }
  obstructions.sort(
    (a, b) =>
      b.amount - a.amount ||
      a.allocation.fromMs - b.allocation.fromMs ||
      compareText(a.allocation.uid, b.allocation.uid),
  );
  const matching = [...matched.values()].filter((spells) => spells.length).length;
  return { nodes: matched.size, matching, rooms: pod ? roomsAfter(changes, pool, period.fromMs) : [], obstructions };
}

export const hourFor = (cluster: ClusterState, demand: Demand, hour: number): Hour =>
  cacheOf(cluster).ofHour(
    demand.key,
    hour,
    () => surveyHour(cluster, demand, hour),
    ({ rooms, obstructions }) => rooms.length + obstructions.length,
  );

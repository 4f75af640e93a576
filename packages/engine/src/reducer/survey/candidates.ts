// The nodes and allocations of one hour that a demand can concern. A cluster with many pools or tenants has as many
// demands, so each looks its own up in groups that all of them share.
import { ofKind } from "../../context/adapter.ts";
import type { Demand } from "../../context/demand.ts";
import { type NodeSnapshot, node } from "../../context/node.ts";
import { HOSTNAME } from "../../context/node-fit.ts";
import { type Spell, spellsOf } from "../../context/spells.ts";
import { sumOf } from "../../model/collections.ts";
import type { Period } from "../../model/ledger.ts";
import type { Allocation } from "../../model/neighbours.ts";
import { overlapMs } from "../../model/spans.ts";
import { allocationsAround } from "../allocations.ts";
import { archivedIn } from "../archived-allocations.ts";
import { contextOfKind } from "../context.ts";
import { type ClusterState, HOUR_MS } from "../state.ts";
import { cacheOf } from "./cache.ts";

export interface NodeSpell extends Spell<NodeSnapshot> {
  name: string;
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

/** Of a node that the input lacks, only its name is known, and the labels that a pod on it selects. */
export const labelsUnder = ({ node: name = "", nodeSelector }: Allocation): Record<string, string> => ({
  [HOSTNAME]: name,
  ...nodeSelector,
});

type Groups<Item> = Map<string | undefined, Item[]>;

export class Candidates {
  readonly period: Period;
  readonly #cluster: ClusterState;
  readonly #hour: number;
  readonly #demand: Demand;

  constructor(cluster: ClusterState, demand: Demand, hour: number) {
    this.#cluster = cluster;
    this.#demand = demand;
    this.#hour = hour;
    this.period = { fromMs: hour * HOUR_MS, toMs: (hour + 1) * HOUR_MS };
  }

  /** By name, every node that the input has in this hour. */
  get nodes(): Groups<NodeSpell> {
    return this.#grouped(
      "nodes",
      () => this.#spells(),
      ({ name }) => name,
    );
  }

  /** Those that the pod may match. */
  get spells(): NodeSpell[] {
    return this.#selected(
      "nodes",
      () => this.#spells(),
      ({ snapshot }) => snapshot.labels,
    );
  }

  /** By node. */
  get allocations(): Groups<Allocation> {
    return this.#grouped(
      `${this.#demand.resource}`,
      () => this.#allocations(),
      (allocation) => allocation.node,
    );
  }

  /** Those that may be in the way, although the input does not have their nodes, or the demand is for no node. */
  get nodeless(): Allocation[] {
    const { resource, namespace, pod, unseen } = this.#demand;
    if (namespace !== undefined) {
      const all = this.#grouped(
        `${resource} by namespace`,
        () => this.#allocations(),
        (allocation) => allocation.namespace,
      );
      return all.get(namespace) ?? [];
    }
    if (!pod) return this.#allocations();
    const onUnseenNodes = () => {
      const { nodes } = this;
      return this.#allocations().filter(({ node: name = "" }) => !nodes.has(name));
    };
    return unseen === "all" ? onUnseenNodes() : this.#selected(`${resource} unseen`, onUnseenNodes, labelsUnder);
  }

  #spells(): NodeSpell[] {
    return nodeSpellsOf(this.#cluster).filter((spell) => overlapMs(spell, this.period));
  }

  #allocations(): Allocation[] {
    const { resource } = this.#demand;
    const isHeld = ({ amounts, fromMs, toMs = Infinity }: Allocation) =>
      amounts[resource ?? ""] && overlapMs({ fromMs, toMs }, this.period);
    if (!resource) return [];
    const read = () => archivedIn(this.#cluster, this.#hour);
    const archived = cacheOf(this.#cluster).ofHour("archived", this.#hour, read, ({ length }) => length);
    return [...allocationsAround(this.#cluster, this.#hour), ...archived].filter(isHeld);
  }

  /** Those that have the rarest of the labels that the pod selects. */
  #selected<Item>(name: string, all: () => Item[], labelsOf: (item: Item) => Record<string, string>): Item[] {
    const lists = Object.entries(this.#demand.pod?.nodeSelector ?? {}).map(
      ([key, value]) => this.#grouped(`${name} with ${key}`, all, (item) => labelsOf(item)[key]).get(value) ?? [],
    );
    return lists.sort((a, b) => a.length - b.length)[0] ?? all();
  }

  #grouped<Item>(name: string, all: () => Item[], keyOf: (item: Item) => string | undefined): Groups<Item> {
    const weigh = (groups: Groups<Item>) => sumOf(groups.values(), ({ length }) => length);
    return cacheOf(this.#cluster).ofHour(`groups of ${name}`, this.#hour, () => Map.groupBy(all(), keyOf), weigh);
  }
}

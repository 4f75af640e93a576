import type { Allocation, ContextFacts } from "../model/neighbours.ts";
import type { ObjectMeta } from "../model/record.ts";
import type { Shape, Shaped } from "../model/shape.ts";

/** What one version of an object holds. Its times count where the object gives them. */
export type Held = Pick<Allocation, "amounts" | "driver" | "workload"> & { sinceMs?: number; untilMs?: number };

/** All that jobclock knows about a kind that explains workloads. A kind may have a `KindAdapter` as well. */
export interface ContextAdapter<Read extends object = object, Keep extends Shape = Shape> {
  group: string;
  kind: string;
  plural: string;
  clusterScoped?: boolean;
  /** It can explain the workloads of other namespaces too. */
  crossesNamespaces?: boolean;
  /** Every object of the kind can matter to a pod that waits, and not only one that it names. */
  isSurveyed?: boolean;
  /** The fields beside `metadata` that are stored. */
  keep: Keep;
  /** Only what can explain something: each change starts a new version. */
  read(object: Shaped<Keep> & { metadata: ObjectMeta }): Read;
  holds?(snapshot: Read): Held | undefined;
  /** Nothing more will come of it, though it may never be deleted. */
  isSpent?(snapshot: Read): boolean;
}

/** Types `read`'s argument from the adapter's own allow-list. */
export const defineContext = <Read extends object, const Keep extends Shape>(
  adapter: ContextAdapter<Read, Keep>,
): ContextAdapter<Read> => adapter as unknown as ContextAdapter<Read>;

export type SnapshotOf<Adapter> = Adapter extends ContextAdapter<infer Read> ? Read : never;

/** Those of some objects that are of an adapter's kind. */
export const ofKind = <Read extends object>(
  { kind }: ContextAdapter<Read>,
  objects: readonly ContextFacts[] = [],
): ContextFacts<Read>[] => objects.filter((object) => object.kind === kind) as ContextFacts<Read>[];

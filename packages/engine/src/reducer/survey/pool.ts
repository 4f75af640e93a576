import type { Demand } from "../../context/demand.ts";
import { NODES_NAMED_MAX } from "../../context/limits.ts";
import { formatTaint, type NodeSnapshot } from "../../context/node.ts";
import { capacityOf, lackOf, type Standing, untoleratedTaintOf } from "../../context/node-fit.ts";
import { compareText } from "../../model/collections.ts";
import type { Room } from "../../model/neighbours.ts";

/** A node that the pod matches. */
interface Member {
  name: string;
  used: number;
  /** Absent while the node does not exist. */
  standing?: Standing;
  snapshot?: NodeSnapshot;
  free: number;
}

const byName = (a: Member, b: Member) => compareText(a.name, b.name);
const roomiestFirst = (a: Member, b: Member) => b.free - a.free || byName(a, b);

function firstFew(members: Iterable<Member>, compare: typeof byName): Member[] {
  const few: Member[] = [];
  for (const member of members) {
    const last = few[NODES_NAMED_MAX - 1];
    if (last && compare(last, member) <= 0) continue;
    few.push(member);
    few.sort(compare).splice(NODES_NAMED_MAX);
  }
  return few;
}

/** The nodes that one kind of pod matches, as time passes. Each change costs little, however many nodes there are. */
export class Pool {
  readonly #demand: Demand;
  readonly #need: number;
  readonly #members = new Map<string, Member>();
  readonly #standing = new Map<Standing | undefined, Set<Member>>(
    (["small", "cordoned", "tainted", "usable"] as const).map((standing) => [standing, new Set()]),
  );
  #freeTotal = 0;
  #withRoom = 0;
  /** These two are worked out when asked for, and dropped when a change can alter them. */
  #roomiest: Member[] | undefined;
  #closed: Pick<Room, "largest" | "cordoned" | "tainted"> | undefined;

  constructor(demand: Demand) {
    this.#demand = demand;
    this.#need = demand.pod?.requests?.[demand.resource ?? ""] ?? 0;
  }

  /** The node reads otherwise from now on. With no standing it has ceased to exist, or to match. */
  setNode(name: string, standing?: Standing, snapshot?: NodeSnapshot): void {
    this.#change(name, (member) => {
      if (this.#isClosed(member.standing) || this.#isClosed(standing) || !this.#with("usable").size)
        this.#closed = undefined;
      this.#standing.get(member.standing)?.delete(member);
      this.#standing.get(standing)?.add(member);
      member.standing = standing;
      member.snapshot = snapshot;
    });
  }

  use(name: string, amount: number): void {
    this.#change(name, (member) => {
      member.used += amount;
    });
  }

  room(fromMs: number): Room {
    const usable = this.#with("usable");
    if (!usable.size) {
      this.#closed ??= this.#describeClosed();
      return { fromMs, ...this.#closed };
    }
    if (this.#withRoom > 0) return { fromMs, free: "enough" };
    if (this.#freeTotal < this.#need) return { fromMs, free: "too-little" };
    this.#roomiest ??= firstFew(usable, roomiestFirst);
    const roomiest = this.#roomiest.filter(({ free }) => free > 0).map(({ name, free }) => ({ node: name, free }));
    return { fromMs, free: "scattered", scattered: { total: this.#freeTotal, roomiest } };
  }

  #with(standing: Standing): Set<Member> {
    return this.#standing.get(standing) ?? new Set();
  }

  #isClosed(standing: Standing | undefined): boolean {
    return standing !== undefined && standing !== "usable";
  }

  #change(name: string, change: (member: Member) => void): void {
    const member = this.#members.get(name) ?? { name, used: 0, free: 0 };
    this.#members.set(name, member);
    this.#count(member, -1);
    change(member);
    // A node of unknown size is taken to have room, so that nothing is concluded from it.
    const capacity = capacityOf(member.snapshot?.allocatable, this.#demand.resource ?? "") ?? member.used + this.#need;
    member.free = member.standing === "usable" ? Math.max(0, capacity - member.used) : 0;
    this.#count(member, 1);
    const last = this.#roomiest?.[NODES_NAMED_MAX - 1];
    if (!last || this.#roomiest?.includes(member) || roomiestFirst(member, last) < 0) this.#roomiest = undefined;
  }

  #count({ standing, free }: Member, sign: number): void {
    this.#freeTotal += sign * free;
    if (standing === "usable" && free >= this.#need) this.#withRoom += sign;
  }

  #describeClosed(): Pick<Room, "largest" | "cordoned" | "tainted"> {
    const { pod = {}, resource } = this.#demand;
    const cordoned = firstFew(this.#with("cordoned"), byName).map(({ name }) => name);
    const taintOf = ({ snapshot }: Member) => formatTaint((snapshot && untoleratedTaintOf(pod, snapshot)) ?? {});
    // Nobody means a job for the control plane, so its nodes come last.
    const isControlPlane = (member: Member) => Number(taintOf(member).startsWith("node-role.kubernetes.io/"));
    const tainted = firstFew(this.#with("tainted"), (a, b) => isControlPlane(a) - isControlPlane(b) || byName(a, b));
    if (cordoned.length || tainted.length)
      return { cordoned, tainted: tainted.map((member) => ({ node: member.name, taint: taintOf(member) })) };

    const [first] = firstFew(this.#with("small"), byName);
    const lacking = resource ?? lackOf(pod, first?.snapshot?.allocatable) ?? "";
    const sizeOf = ({ snapshot }: Member) => snapshot?.allocatable?.[lacking] ?? 0;
    const [largest] = firstFew(this.#with("small"), (a, b) => sizeOf(b) - sizeOf(a) || byName(a, b));
    return largest ? { largest: { node: largest.name, allocatable: largest.snapshot?.allocatable ?? {} } } : {};
  }
}

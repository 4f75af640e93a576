import type { Sums } from "./sums.ts";

/** An array finds a child sooner than a map, but has room for every lower number too. */
const INDEXED_MAX = 128;

/** The rows form a tree, with a level for each key: those of workloads, that of time, and those of pieces. */
export class Branch {
  sums: Sums | undefined = undefined;
  #few: Branch[] | undefined = undefined;
  #many: Map<number, Branch> | undefined = undefined;

  constructor(
    readonly parent?: Branch,
    readonly number = 0,
  ) {}

  child(number: number): Branch {
    return (number < INDEXED_MAX ? this.#few?.[number] : this.#many?.get(number)) ?? this.#sprout(number);
  }

  #sprout(number: number): Branch {
    const child = new Branch(this, number);
    if (number < INDEXED_MAX) {
      this.#few ??= [];
      this.#few[number] = child;
    } else {
      this.#many ??= new Map();
      this.#many.set(number, child);
    }
    return child;
  }

  /** The numbers from the root down to here. */
  path(): number[] {
    return this.parent ? [...this.parent.path(), this.number] : [];
  }
}

import type { Sums } from "./sums.ts";

/** The rows form a tree, with a level for each key: those of workloads, that of time, and those of pieces. */
export class Branch {
  sums: Sums | undefined = undefined;
  #children: Map<number, Branch> | undefined = undefined;
  #lastNumber = -1;
  #last: Branch = this;

  constructor(
    readonly parent?: Branch,
    readonly number = 0,
  ) {}

  child(number: number): Branch {
    if (number === this.#lastNumber) return this.#last;
    let child = this.#children?.get(number);
    if (!child) {
      child = new Branch(this, number);
      // Most branches near the leaves have one child, which needs no map.
      if (this.#lastNumber >= 0) this.#children ??= new Map([[this.#lastNumber, this.#last]]);
      this.#children?.set(number, child);
    }
    this.#lastNumber = number;
    this.#last = child;
    return child;
  }

  /** The numbers from the root down to here. */
  path(): number[] {
    return this.parent ? [...this.parent.path(), this.number] : [];
  }
}

import { getOrAdd, UserError } from "@jobclock/engine";
import { Sums } from "./figures.ts";
import { ROWS_MAX } from "./limits.ts";

/** Numbers the names of one key, which each sheet codes in its own way. */
export class Dictionary {
  readonly names: string[] = [];
  readonly #numbers = new Map<string, number>();

  numberOf(name: string): number {
    return getOrAdd(this.#numbers, name, () => this.names.push(name) - 1);
  }
}

/** The rows form a tree, with a level for each key. */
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

export class Rows {
  readonly root = new Branch();
  readonly leaves: Branch[] = [];

  open(leaf: Branch): Sums {
    if (this.leaves.push(leaf) > ROWS_MAX) {
      throw new UserError(`the report would have over ${ROWS_MAX} rows: use fewer keys, or a shorter window`);
    }
    leaf.sums = new Sums();
    return leaf.sums;
  }
}

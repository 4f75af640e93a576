import type { Summary } from "../summary/index.ts";
import { type Sheet, wordAt } from "./sheet.ts";

interface Candidate {
  createdAtMs: number;
  sheet: Sheet;
  workload: number;
}

/** A place in a list. Lists run from the newest creation to the oldest, and then by UID, descending too. */
export type ListPosition = Pick<Summary, "createdAtMs" | "uid">;

export const newestFirst = (a: ListPosition, b: ListPosition): number =>
  b.createdAtMs - a.createdAtMs || Number(b.uid > a.uid) - Number(b.uid < a.uid);

/** The newest few of many workloads. It reads nothing of the others but when they were created. */
export class Newest {
  readonly #limit: number;
  #candidates: Candidate[] = [];
  #oldestMs = -Infinity;
  #pruneAt: number;

  constructor(limit: number) {
    this.#limit = limit;
    this.#pruneAt = limit * 2;
  }

  /** Whether a workload that was created then can still be among them. */
  admits(createdAtMs: number): boolean {
    return createdAtMs >= this.#oldestMs;
  }

  offer(sheet: Sheet, workload: number, createdAtMs: number): void {
    if (this.admits(createdAtMs) && this.#candidates.push({ createdAtMs, sheet, workload }) >= this.#pruneAt) {
      this.#prune();
    }
  }

  /** Newest first. */
  entries(): Candidate[] {
    this.#prune();
    const placed = this.#candidates.map((one) => ({ ...one, uid: wordAt(one.sheet.words("uid"), one.workload) }));
    return placed.sort(newestFirst).slice(0, this.#limit);
  }

  #prune(): void {
    this.#candidates.sort((a, b) => b.createdAtMs - a.createdAtMs);
    this.#oldestMs = this.#candidates[this.#limit - 1]?.createdAtMs ?? -Infinity;
    this.#candidates = this.#candidates.filter(({ createdAtMs }) => this.admits(createdAtMs));
    this.#pruneAt = Math.max(this.#limit, this.#candidates.length) * 2;
  }
}

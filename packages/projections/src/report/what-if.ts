import { type Period, type Policy, plural, withPolicy } from "@jobclock/engine";
import { holds, Newest, type Sheet, touches, type WordColumn, wordAt } from "../sheet/index.ts";
import type { Summary } from "../summary/index.ts";
import { type Fate, fateUnder } from "./fate.ts";
import { NAMED_IN_TEXT_MAX, NAMED_MAX } from "./limits.ts";
import { killsIn, type Timeline, timelinesIn } from "./timelines.ts";

export interface Changed extends Pick<Summary, "cluster" | "kind" | "namespace" | "name" | "uid"> {
  fate: Exclude<Fate, "same">;
  /** How it really ended. Null while it is open. */
  result: string | null;
}

/** How workloads would have fared had the fair clock, under another policy, been their only deadline. */
export interface WhatIf {
  /** A deadline killed them while the fair clock had time left. Whether they would have finished cannot be known. */
  spared: number;
  /** The fair clock would have stopped them before their real end. */
  stoppedSooner: number;
  /** Those of `stoppedSooner` that in fact succeeded. */
  successesLost: number;
  /** The answer turns on time that is `unknown`. */
  undecided: number;
  /** Stalls that surface under the policy, and under each workload's own grace. */
  stallsSurfaced: number;
  stallsSurfacedBefore: number;
  /** The newest of each fate. Lost successes come before the others that were stopped sooner. */
  workloads: Changed[];
}

function changedAt(sheet: Sheet, workload: number, fate: Changed["fate"]): Changed {
  const word = (column: WordColumn) => wordAt(sheet.words(column), workload);
  const result = ["succeeded", "failed", "deleted"].find((one) => one === word("status")) ?? null;
  const place = { cluster: word("cluster"), kind: word("kind"), namespace: word("namespace") };
  return { ...place, name: word("name"), uid: word("uid"), fate, result };
}

/** Judges the workloads of a window again, sheet by sheet. */
export class Retrial {
  readonly #policy: Policy;
  readonly #window: Period;
  readonly #counts = { spared: 0, stoppedSooner: 0, successesLost: 0, undecided: 0 };
  readonly #stalls = { stallsSurfaced: 0, stallsSurfacedBefore: 0 };
  readonly #newest = {
    spared: new Newest(NAMED_MAX),
    successesLost: new Newest(NAMED_MAX),
    stoppedSooner: new Newest(NAMED_MAX),
    undecided: new Newest(NAMED_MAX),
  };

  constructor(policy: Policy, window: Period) {
    this.#policy = policy;
    this.#window = window;
  }

  add(sheet: Sheet): void {
    const createdAt = sheet.numbers("createdAtMs");
    const lives = sheet.numbers("lifeMs");
    const statuses = sheet.words("status");
    const timelineAt = timelinesIn(sheet);
    const killAt = killsIn(sheet);
    for (let workload = sheet.size - 1; workload >= 0; workload--) {
      const createdAtMs = createdAt[workload] as number;
      if (sheet.skipped?.[workload]) continue;
      if (!touches(this.#window, createdAtMs, createdAtMs + (lives[workload] as number))) continue;
      const actual = timelineAt(workload);
      const judged = withPolicy(actual, this.#policy);
      this.#stalls.stallsSurfacedBefore += this.#surfacedIn(actual);
      this.#stalls.stallsSurfaced += this.#surfacedIn(judged);
      const fate = fateUnder(killAt(workload), judged);
      if (fate === "same") continue;
      const isSuccessLost = fate === "stoppedSooner" && wordAt(statuses, workload) === "succeeded";
      this.#counts[fate]++;
      if (isSuccessLost) this.#counts.successesLost++;
      this.#newest[isSuccessLost ? "successesLost" : fate].offer(sheet, workload, createdAtMs);
    }
  }

  result(): WhatIf {
    const named = (fate: Changed["fate"], ...groups: Newest[]) =>
      groups
        .flatMap((group) => group.entries())
        .slice(0, NAMED_MAX)
        .map(({ sheet, workload }) => changedAt(sheet, workload, fate));
    const { spared, successesLost, stoppedSooner, undecided } = this.#newest;
    const workloads = [
      ...named("spared", spared),
      ...named("stoppedSooner", successesLost, stoppedSooner),
      ...named("undecided", undecided),
    ];
    return { ...this.#counts, ...this.#stalls, workloads };
  }

  #surfacedIn({ stalls }: Timeline): number {
    let count = 0;
    for (const { surfacedAtMs } of stalls) if (surfacedAtMs !== undefined && holds(this.#window, surfacedAtMs)) count++;
    return count;
  }
}

function namesOf(whatIf: WhatIf, fate: Changed["fate"]): string {
  const shown = whatIf.workloads.filter((one) => one.fate === fate).slice(0, NAMED_IN_TEXT_MAX);
  const more = whatIf[fate] - shown.length;
  return shown.map(({ namespace, name }) => `${namespace}/${name}`).join(", ") + (more ? ` and ${more} more` : "");
}

export function describeWhatIf(whatIf: WhatIf, workloads: number): string[] {
  const { spared, stoppedSooner, successesLost, undecided, stallsSurfaced, stallsSurfacedBefore } = whatIf;
  return [
    `With the fair clock as the only deadline under this policy, ${spared + stoppedSooner} of ${plural(workloads, "workload")} would have ended differently.`,
    spared &&
      `${spared} would not have been killed at that point: ${namesOf(whatIf, "spared")}. What would have followed cannot be known: a killed workload might never have finished.`,
    stoppedSooner &&
      `${stoppedSooner} would have been stopped sooner, of which ${successesLost} in fact succeeded: ${namesOf(whatIf, "stoppedSooner")}.`,
    undecided &&
      `For ${undecided} more it cannot be known, because the answer turns on time that the input does not show: ${namesOf(whatIf, "undecided")}.`,
    stallsSurfaced !== stallsSurfacedBefore &&
      `${plural(stallsSurfaced, "stall")} would have surfaced, in place of ${stallsSurfacedBefore}.`,
  ].filter((sentence) => typeof sentence === "string");
}

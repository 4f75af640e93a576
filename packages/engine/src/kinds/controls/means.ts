import type { KubeObject, StopAction } from "../../model/record.ts";

/** One field whose value makes a kind's own controller stop its pods. */
export interface StopMeans {
  action: StopAction;
  path: readonly string[];
  value: number | boolean;
  /** It ends the workload, so a queue cannot undo it as it undoes a suspension. */
  isFinal?: boolean;
  /** Why the write would not stop this object, which is given whole, as the API server has it. */
  refusal?(live: KubeObject): string | undefined;
}

/** A deadline that its controller reads anew each time, so that raising it on a live object gives more time. */
export interface RaisableDeadline {
  path: readonly string[];
  /** 1000 for a field in milliseconds. */
  unitsPerSecond: number;
}

/** What jobclock can do to an object of one kind. A reason is a clause that follows "because". */
export interface Controls {
  /** How it is stopped, or the reason why it cannot be. */
  stop?: StopMeans | string;
  /** By the clock's name: how it is raised, or the reason why it cannot be. */
  deadlines?: Record<string, RaisableDeadline | string>;
  /** Label selectors that together find all of its pods. Without them, its whole namespace is listed. */
  podSelectors?(live: KubeObject): string[];
}

export const suspending = (...path: string[]): StopMeans => ({ action: "suspend", path, value: true });

export const inSeconds = (...path: string[]): RaisableDeadline => ({ path, unitsPerSecond: 1 });

export const labelledWithName =
  (label: string) =>
  ({ metadata }: KubeObject): string[] => [`${label}=${metadata.name}`];

import { eventsOf } from "../model/facts.ts";
import { isEmpty } from "../model/spans.ts";
import type { Phase } from "../model/status.ts";
import { earliest } from "../model/time.ts";
import { receivedAt } from "../model/versions.ts";
import type { Owner } from "./tree.ts";

export interface PhasePeriod {
  /** Absent where the input does not tell. */
  name?: string;
  fromMs: number;
  toMs: number;
}

/** An object's phases over all time, from its versions and its Events. */
export function phasesOf({ facts }: Owner): PhasePeriod[] {
  const entries: Phase[] = [];
  let shown: Phase[] = [];
  for (const version of facts.history) {
    const { phases = [] } = version.snapshot;
    const isShown = ({ name, atMs }: Phase) =>
      shown.some((other) => other.name === name && (other.atMs === atMs || other.atMs === undefined));
    for (const phase of phases) {
      // The receive time dates only the newest phase, and only if the version before was seen.
      const seenAtMs = phase === phases.at(-1) && version !== facts.history[0] ? receivedAt(version) : undefined;
      if (!isShown(phase)) entries.push({ name: phase.name, atMs: earliest([phase.atMs, seenAtMs]) });
    }
    shown = phases;
  }

  const told = eventsOf(facts).flatMap(({ signal: { phase }, timesMs }) =>
    phase === undefined ? [] : timesMs.map((atMs) => ({ name: phase, atMs })),
  );
  const starts: { name?: string; atMs: number }[] = [...told];
  let previous: { name?: string; atMs: number } | undefined;
  for (const [index, { name, atMs }] of entries.entries()) {
    if (atMs !== undefined) {
      previous = { name, atMs };
      starts.push(previous);
      continue;
    }
    // An undated phase that no Event dates began at any time after the one before, so that one's length is unknown too.
    const [fromMs, toMs] = [previous?.atMs ?? 0, earliest(entries.slice(index).map((later) => later.atMs)) ?? Infinity];
    const dated = told.find((event) => event.name === name && event.atMs >= fromMs && event.atMs <= toMs);
    if (!dated && previous) previous.name = undefined;
    previous = dated;
  }
  starts.sort((a, b) => a.atMs - b.atMs);
  return [{ atMs: 0, name: undefined }, ...starts]
    .map(({ name, atMs }, index) => ({ name, fromMs: atMs, toMs: starts[index]?.atMs ?? Infinity }))
    .filter((period) => !isEmpty(period));
}

import type { Period } from "../model/ledger.ts";
import type { ContextFacts } from "../model/neighbours.ts";
import { type ContextAdapter, ofKind } from "./adapter.ts";

/** The time in which one version of an object stood. */
export interface Spell<Read> extends Period {
  snapshot: Read;
}

/**
 * Ascending, from the object's creation to its end. The first version that was seen stands for the time before it.
 * Dumps have no receive time, so among them the newest version stands throughout.
 */
export function spellsOf<Read>({ history, createdAtMs = 0, gone }: ContextFacts<Read>): Spell<Read>[] {
  const spells: Spell<Read>[] = [];
  const endMs = gone?.atMs ?? Infinity;
  for (const [index, { snapshot, firstSeenMs }] of history.entries()) {
    const before = spells.at(-1);
    const fromMs = before ? Math.max(before.fromMs, firstSeenMs ?? history[index - 1]?.lastSeenMs ?? 0) : createdAtMs;
    if (before) before.toMs = Math.min(fromMs, endMs);
    spells.push({ fromMs, toMs: endMs, snapshot });
  }
  return spells.filter(({ fromMs, toMs }) => fromMs < toMs);
}

/** How an object of this kind read at an instant, or last read before it. A name can be used again. */
export function snapshotAt<Read extends object>(
  adapter: ContextAdapter<Read>,
  objects: readonly ContextFacts[] | undefined,
  atMs: number,
  name?: string,
): Read | undefined {
  let newest: Spell<Read> | undefined;
  for (const object of ofKind(adapter, objects)) {
    if (name !== undefined && object.name !== name) continue;
    const spell = spellsOf(object).findLast(({ fromMs }) => fromMs <= atMs);
    if (spell && spell.fromMs >= (newest?.fromMs ?? 0)) newest = spell;
  }
  return newest?.snapshot;
}

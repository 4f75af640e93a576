import { ROOMS_PER_SURVEY_MAX } from "../../context/limits.ts";
import { isSameJson } from "../../model/collections.ts";
import type { Period } from "../../model/ledger.ts";
import type { Room } from "../../model/neighbours.ts";
import { bisect } from "../../model/time.ts";

const isSameState = (a: Room, b: Room): boolean =>
  a.free ? a.free === b.free : isSameJson({ ...a, fromMs: b.fromMs }, b);

/** Of successive entries that differ only in their figures, the first and the last stay. */
function addRoom(rooms: Room[], room: Room): void {
  const last = rooms.at(-1);
  const before = rooms.at(-2);
  if (!last || !isSameState(last, room)) rooms.push(room);
  else if (isSameJson(last.scattered, room.scattered)) return;
  else if (before && isSameState(before, room))
    rooms.splice(-2, 2, { ...before, outdatedAtMs: before.outdatedAtMs ?? last.fromMs }, room);
  else rooms.push(room);
}

export function withinLimit(rooms: Room[]): Room[] {
  if (rooms.length <= ROOMS_PER_SURVEY_MAX) return rooms;
  const coarse: Room[] = [];
  for (const room of rooms.slice(0, -1))
    addRoom(coarse, room.free ? { fromMs: room.fromMs, free: "too-little" } : room);
  return [...coarse, ...rooms.slice(-1)].slice(-ROOMS_PER_SURVEY_MAX);
}

/** Splits ascending entries into runs that differ only in their figures. */
export function runsOf(rooms: Room[]): Room[][] {
  const runs: Room[][] = [];
  for (const room of rooms) {
    const run = runs.at(-1);
    if (run && isSameState(run[0] as Room, room)) run.push(room);
    else runs.push([room]);
  }
  return runs;
}

/** Adds what some runs say of a period. A busy hour has thousands of entries in few runs, and only their ends are read. */
export function addRooms(rooms: Room[], runs: Room[][], { fromMs, toMs }: Period): void {
  const startOf = (run: Room[] | undefined) => run?.[0]?.fromMs ?? Infinity;
  for (let index = bisect(runs, (run) => startOf(run) > fromMs) - 1; startOf(runs[index]) < toMs; index++) {
    const run = runs[index] as Room[];
    const first = Math.max(0, bisect(run, (room) => room.fromMs > fromMs) - 1);
    const last = bisect(run, (room) => room.fromMs >= toMs) - 1;
    for (const at of new Set([first, Math.min(first + 1, last), last])) {
      const room = run[at] as Room;
      addRoom(rooms, room.fromMs < fromMs ? { ...room, fromMs } : room);
    }
  }
}

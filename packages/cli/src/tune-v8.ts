import type { Command } from "commander";

/** A short command would only lose: V8 drops its cache of compiled code once a flag has changed. */
const FROM_MS = 300;

/**
 * By default, compiling and collecting take a third of the CPU on two cores, where their threads compete with ours.
 * Most of our functions are warm and none is hot, so deep inlining does not repay its compilation.
 */
const FLAGS = "--max-inlined-bytecode-size-cumulative=150 --no-parallel-scavenge";

/** V8 would let the heap grow to four times what is in use. The services set bounds of their own. */
const HEAP_FLAG = "--heap-growing-percent=100";

export function tuneV8ForLongWork(command: Command): void {
  const flags = ["serve", "record"].includes(command.name()) ? FLAGS : `${FLAGS} ${HEAP_FLAG}`;
  setTimeout(async () => (await import("node:v8")).setFlagsFromString(flags), FROM_MS).unref();
}

/** A short command would only lose: V8 drops its cache of compiled code once a flag has changed. */
const FROM_MS = 300;

/**
 * By default, compiling and collecting take a third of the CPU on two cores, where their threads compete with ours.
 * Most of our functions are warm and none is hot, so deep inlining does not repay its compilation.
 */
const FLAGS = "--max-inlined-bytecode-size-cumulative=150 --no-parallel-scavenge";

export function tuneV8ForLongWork(): void {
  setTimeout(async () => (await import("node:v8")).setFlagsFromString(FLAGS), FROM_MS).unref();
}

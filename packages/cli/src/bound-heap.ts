import type { Command } from "commander";

/** A short command would only lose: V8 drops its cache of compiled code once a flag has changed. */
const FROM_MS = 300;

const GROWTH_PERCENT = 100;

/** The services set bounds of their own. */
export function boundHeapOfLongWork(command: Command): void {
  if (["serve", "record"].includes(command.name())) return;
  setTimeout(async () => (await import("@jobclock/server/heap")).boundHeapGrowth(GROWTH_PERCENT), FROM_MS).unref();
}

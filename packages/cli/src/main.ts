#!/usr/bin/env node
import { Command, CommanderError } from "commander";
import { boundHeapOfLongWork } from "./bound-heap.ts";
import { registerAudit } from "./commands/audit.ts";
import { registerExport } from "./commands/export.ts";
import { registerImport } from "./commands/import.ts";
import { registerLog } from "./commands/log.ts";
import { registerRecord } from "./commands/record.ts";
import { registerReplay } from "./commands/replay.ts";
import { registerReport } from "./commands/report.ts";
import { registerServe } from "./commands/serve.ts";
import { registerWait } from "./commands/wait.ts";
import { reportEveryFault } from "./options/every-fault.ts";
import { printable } from "./terminal.ts";

declare const JOBCLOCK_VERSION: string;

const EXAMPLES = `
Examples:
  jobclock audit -n ml                 the cluster as it is now
  jobclock audit dump.yaml             a dump, bundle, watch or audit log
  jobclock serve --log ./log           record the cluster, and show it on http://127.0.0.1:8080
  jobclock audit --help                each command's options and examples`;

const program = new Command("jobclock")
  .description("Where a Kubernetes batch job's time went, what its deadline charged, and whether that was fair.")
  .version(JOBCLOCK_VERSION)
  .addHelpText("after", EXAMPLES)
  .configureOutput({ outputError: (text, write) => write(`jobclock: ${printable(text.replace(/^error: /, ""))}\n`) })
  .hook("preAction", (_, command) => boundHeapOfLongWork(command))
  .exitOverride();

registerAudit(program);
registerRecord(program);
registerImport(program);
registerReplay(program);
registerExport(program);
registerLog(program);
registerReport(program);
registerServe(program);
registerWait(program);
reportEveryFault(program);

// A reader such as `head` may leave before the output ends.
process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  if (error.code !== "EPIPE") process.stderr.write(`jobclock: cannot write the output: ${error.message}\n`);
  process.exit(error.code === "EPIPE" ? process.exitCode : 2);
});

try {
  await program.parseAsync();
} catch (error) {
  if (error instanceof CommanderError) process.exitCode = error.exitCode && 2;
  else {
    const { message, stack } = error as Error;
    process.stderr.write(process.env.JOBCLOCK_DEBUG ? `${stack}\n` : `jobclock: ${printable(message)}\n`);
    process.exitCode = 2;
  }
}

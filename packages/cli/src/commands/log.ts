import type { Command } from "commander";
import { addLogOption, type LogOptions } from "../options/log.ts";

export function registerLog(program: Command): void {
  const log = program
    .command("log")
    .description("check or repair a log")
    .addHelpText("after", "\nExamples:\n  jobclock log verify --log ./log\n  jobclock log repair --log ./log");

  addLogOption(log.command("verify"))
    .description("check every checksum, and that a fold from the first record equals the checkpoint")
    .addHelpText(
      "after",
      "\nExamples:\n  jobclock log verify --log ./log    exits with 2 on damage, 1 on a wrong cache",
    )
    .action(async (options: LogOptions) => (await import("../upkeep/verify.ts")).verify(options));

  log
    .command("repair")
    .description("keep all that is whole in a damaged log, and log each hole as a gap")
    .requiredOption("--log <folder>", "the log")
    .addHelpText("after", "\nExamples:\n  jobclock log repair --log ./log    stop the recorder first")
    .action(async (options: LogOptions) => (await import("../upkeep/repair.ts")).repair(options));
}

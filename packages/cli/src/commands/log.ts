import type { Command } from "commander";
import { addLogOption, type LogOptions } from "../options/log.ts";
import type { BackupOptions } from "../upkeep/backup.ts";

const BACKUP_EXAMPLES = `
Examples:
  jobclock log backup --log ./log -o ./backup
  kubectl -n jobclock exec jobclock-0 -- jobclock log backup --log /data/log -o - > jobclock.tar`;

export function registerLog(program: Command): void {
  const log = program
    .command("log")
    .description("check, back up or repair a log")
    .addHelpText("after", "\nExamples:\n  jobclock log verify --log ./log\n  jobclock log repair --log ./log");

  addLogOption(log.command("verify"))
    .description("check every checksum, and that a fold from the first record equals the checkpoint")
    .addHelpText(
      "after",
      "\nExamples:\n  jobclock log verify --log ./log    exits with 2 on damage, 1 on a wrong cache",
    )
    .action(async (options: LogOptions) => (await import("../upkeep/verify.ts")).verify(options));

  log
    .command("backup")
    .description("make a whole copy of a log, also while it is being written")
    .requiredOption("--log <folder>", "the log")
    .requiredOption("-o, --output <folder>", "a new folder; - writes a tar archive to standard output")
    .addHelpText("after", BACKUP_EXAMPLES)
    .action(async (options: BackupOptions) => (await import("../upkeep/backup.ts")).backUp(options));

  log
    .command("repair")
    .description("keep all that is whole in a damaged log, and log each hole as a gap")
    .requiredOption("--log <folder>", "the log")
    .addHelpText("after", "\nExamples:\n  jobclock log repair --log ./log    stop the recorder first")
    .action(async (options: LogOptions) => (await import("../upkeep/repair.ts")).repair(options));
}

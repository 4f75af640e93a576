import { type Command, Option } from "commander";
import { addAuditOptions } from "../options/audit.ts";
import { addLogOption } from "../options/log.ts";
import type { ReplayOptions } from "../replay/index.ts";

const EXAMPLES = `
Examples:
  jobclock replay --log ./log -n ml
  jobclock replay --log ./log --workload train --at 2026-08-01T14:30:00Z    how did it look then?
  jobclock replay --log ./log --timeout 1h --json                           what if the limit had been a fair hour?
  jobclock replay --log ./log --follow`;

export function registerReplay(program: Command): void {
  const command = program.command("replay").description("audit the workloads in a log");
  const follow = new Option("-f, --follow", "print a line for each open workload, and then for each change");
  addAuditOptions(addLogOption(command))
    .addOption(follow.conflicts(["at", "csv", "markdown", "html", "failOn"]))
    .addHelpText("after", EXAMPLES)
    .action(async (options: ReplayOptions) => {
      if (options.follow) await (await import("../replay/follow.ts")).follow(options);
      else await (await import("../replay/index.ts")).replay(options);
    });
}

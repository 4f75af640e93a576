import { type Command, Option } from "commander";
import { addAuditOptions } from "../options/audit.ts";
import { addWindowOptions } from "../options/fleet.ts";
import { addLogOption } from "../options/log.ts";
import type { ReplayOptions } from "../replay/index.ts";

const EXAMPLES = `
Examples:
  jobclock replay --log ./log -n ml
  jobclock replay --log ./log --workload train --at 2026-08-01T14:30:00Z    how did it look then?
  jobclock replay --log ./log --timeout 1h --json                           what if the limit had been a fair hour?
  jobclock replay --log ./log --attempts --since 2026-08-01 --until 2026-08-02    a day, for a warehouse
  jobclock replay --log ./log --follow`;

export function registerReplay(program: Command): void {
  const command = program.command("replay").description("audit the workloads in a log");
  const follow = new Option("-f, --follow", "print a line for each open workload, and then for each change");
  const attempts = new Option("--attempts", "print CSV, a row for each attempt that ended in the window");
  addWindowOptions(addAuditOptions(addLogOption(command)))
    .addOption(attempts.conflicts(["json", "markdown", "html", "failOn"]))
    .addOption(follow.conflicts(["at", "csv", "markdown", "html", "failOn", "since", "until", "attempts"]))
    .addHelpText("after", EXAMPLES)
    .action(async (options: ReplayOptions) => {
      if (options.follow) await (await import("../replay/follow.ts")).follow(options);
      else await (await import("../replay/index.ts")).replay(options);
    });
}

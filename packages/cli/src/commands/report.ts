import { KEY_CHOICES } from "@jobclock/projections/keys";
import { type Command, Option } from "commander";
import { addPolicyOptions, parseLimit } from "../options/audit.ts";
import { addFleetOptions } from "../options/fleet.ts";

const REPORT_EXAMPLES = `
Examples:
  jobclock report --log /var/lib/jobclock --since 7d    last week, by namespace
  jobclock report watch.jsonl --by namespace,cause      what was wasted, by whom and why?
  jobclock report --log DIR --by label:team --since 2026-08-01 --until 2026-09-01 --compare --price H100=3
  jobclock report --log DIR --timeout 2h                what would a fair two hours have changed?`;

const ADVISE_EXAMPLES = `
Examples:
  jobclock advise --log /var/lib/jobclock --since 30d
  jobclock advise --log DIR -n etl --workload cronjob/nightly
  jobclock advise watch.jsonl --label app --fail-on at-risk`;

export function registerReport(program: Command): void {
  const report = program
    .command("report")
    .description("sum up where a fleet's time, GPUs and money went, and what another policy would have changed")
    .option("--by <keys>", `one or more of ${KEY_CHOICES}`, "namespace")
    .option(
      "--price <device=amount>",
      "an hour of a resource or GPU model; can be repeated",
      (one, all: string[] = []) => [...all, one],
    )
    .option("--compare", "set the window beside the one before it")
    .option("--slo <duration>", "give the share of workloads that started within this time", parseLimit);
  addPolicyOptions(addFleetOptions(report))
    .addOption(new Option("--json", "print JSON").conflicts(["csv", "markdown"]))
    .addOption(new Option("--csv", "print CSV").conflicts("markdown"))
    .option("--markdown", "print Markdown")
    .addOption(new Option("--html <file>", "write a page that works offline").conflicts(["json", "csv", "markdown"]))
    .addHelpText("after", REPORT_EXAMPLES)
    .action(async (files, options) => (await import("../report/index.ts")).report(files, options));

  addFleetOptions(program.command("advise").description("audit the timeout of each recurring job, and suggest one"))
    .option("--label <key>", "runs with no owner that share this label's value are one series")
    .option("--json", "print JSON")
    .addOption(new Option("--fail-on <what>", "exit with 1 if a series is at risk").choices(["at-risk"]))
    .addHelpText("after", ADVISE_EXAMPLES)
    .action(async (files, options) => (await import("../report/advise.ts")).advise(files, options));
}

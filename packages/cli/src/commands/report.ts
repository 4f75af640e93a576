import { isKey, type Key, NAMED_KEYS } from "@jobclock/projections/aggregate";
import { type Command, InvalidArgumentError, Option } from "commander";
import { addPolicyOptions, parseInstant, parseSeconds } from "../options/audit.ts";
import type { ReportCommandOptions } from "../report/fleet.ts";

const CHOICES = `${NAMED_KEYS.join(", ")} or label:KEY`;

const EXAMPLES = `
Examples:
  jobclock report --log /var/lib/jobclock --since 7d    last week, by namespace
  jobclock report watch.jsonl --by reason               what cost the most time?
  jobclock report --log DIR --by label:team --since 2026-08-01 --until 2026-09-01 --csv
  jobclock report --log DIR --timeout 2h                what would a fair two hours have changed?`;

function parseBy(text: string): Key[] {
  if (!isKey(text)) throw new InvalidArgumentError(`Please choose ${CHOICES}.`);
  return [text];
}

const parseEdge = (text: string): number =>
  /^[\d.]+[a-z]/.test(text) ? Math.round(Date.now() - parseSeconds(text) * 1000) : parseInstant(text);

export function registerReport(program: Command): void {
  const command = program
    .command("report")
    .description("sum up where a fleet's time and GPUs went, and what another policy would have changed")
    .argument("[files...]", "whatever audit reads; - is standard input")
    .option("--log <location>", "read a log in place of files: a folder, or kafka://HOST:PORT/TOPIC")
    .addOption(
      new Option("--by <rows>", `a row for each ${CHOICES}`).argParser(parseBy).default(["namespace"], "namespace"),
    )
    .option("--since <time>", "from this time, UTC date, or duration ago (7d)", parseEdge)
    .option("--until <time>", "up to this time, start of a UTC date, or duration ago", parseEdge)
    .option("-n, --namespace <name>", "only this namespace")
    .option("--cluster <name>", "only this cluster");
  addPolicyOptions(command)
    .addOption(new Option("--json", "print JSON").conflicts(["csv", "markdown"]))
    .addOption(new Option("--csv", "print CSV").conflicts("markdown"))
    .option("--markdown", "print Markdown")
    .addOption(new Option("--html <file>", "write a page that works offline").conflicts(["json", "csv", "markdown"]))
    .addOption(new Option("--skip-bad", "go on past damaged input, and count what was skipped").conflicts("log"))
    .addHelpText("after", EXAMPLES)
    .action(async (files: string[], options: ReportCommandOptions) => {
      const { report } = await import("../report/index.ts");
      await report(files, options);
    });
}

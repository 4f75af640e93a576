import { type Command, Option } from "commander";
import type { ExportOptions } from "../export/index.ts";

const EXAMPLES = `
Examples:
  jobclock export --log ./log --workload ml/train -o train.jsonl
  jobclock export must-gather.tar.gz --workload ml/train --anonymize -o ticket.jsonl.gz
  jobclock audit ticket.jsonl.gz`;

export function registerExport(program: Command): void {
  program
    .command("export")
    .description("write one workload's records to a small file that audit reads")
    .argument("[files...]", "whatever audit reads; - is standard input")
    .option("--log <location>", "read a log in place of files: a folder, or kafka://HOST:PORT/TOPIC")
    .requiredOption("--workload <name>", "NAME, KIND/NAME, NAMESPACE/NAME or a UID")
    .option("-n, --namespace <name>", "the workload's namespace")
    .option("--cluster <name>", "the workload's cluster")
    .option("-o, --output <file>", "compressed if it ends in .gz; - is standard output", "-")
    .option("--anonymize", "replace names consistently, also inside messages")
    .addOption(new Option("--skip-bad", "go on past damaged input, and count what was skipped").conflicts("log"))
    .addHelpText("after", EXAMPLES)
    .action(async (files: string[], options: ExportOptions) => {
      const { exportWorkload } = await import("../export/index.ts");
      await exportWorkload({ ...options, files });
    });
}

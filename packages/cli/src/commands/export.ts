import type { Command } from "commander";
import type { ExportOptions } from "../export/index.ts";
import { addLogOption } from "../options/log.ts";

const EXAMPLES = `
Examples:
  jobclock export --log ./log --workload ml/train -o train.jsonl
  jobclock export --log ./log --workload ml/train --anonymize -o ticket.jsonl.gz
  jobclock audit ticket.jsonl.gz`;

export function registerExport(program: Command): void {
  addLogOption(program.command("export").description("write one workload's records to a small file that audit reads"))
    .requiredOption("--workload <name>", "NAME, KIND/NAME, NAMESPACE/NAME or a UID")
    .option("-n, --namespace <name>", "the workload's namespace")
    .option("--cluster <name>", "the workload's cluster")
    .option("-o, --output <file>", "compressed if it ends in .gz; - is standard output", "-")
    .option("--anonymize", "replace names consistently, also inside messages")
    .addHelpText("after", EXAMPLES)
    .action(async (options: ExportOptions) => (await import("../export/index.ts")).exportWorkload(options));
}

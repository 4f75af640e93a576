import type { Command } from "commander";
import type { ImportOptions } from "../import/index.ts";
import { addLogOption } from "../options/log.ts";

const EXAMPLES = `
Examples:
  jobclock import watch.jsonl dumps/ --log ./log     importing twice changes no answer
  kubectl get jobs,pods,events,nodes -A -o json | jobclock import - --log ./log --cluster prod`;

export function registerImport(program: Command): void {
  const command = program
    .command("import")
    .description("add files to a log")
    .argument("<files...>", "anything that audit reads; - is standard input");
  addLogOption(command)
    .option("--cluster <name>", 'the cluster of the files, unless their lines name one (default: "default")')
    .option("--skip-bad", "go on past damaged input, and count what was skipped")
    .addHelpText("after", EXAMPLES)
    .action(async (files: string[], options: ImportOptions) => {
      const { importFiles } = await import("../import/index.ts");
      await importFiles(files, options);
    });
}

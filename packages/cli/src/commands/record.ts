import type { Command } from "commander";
import { addPolicyOptions } from "../options/audit.ts";
import { addActionOptions } from "../options/controllers.ts";
import { addLogOption, addRetentionOptions } from "../options/log.ts";
import { addRecorderOptions } from "../options/recorder.ts";
import type { RecordOptions } from "../record/index.ts";

const EXAMPLES = `
Examples:
  jobclock record --log ./log                        all namespaces of the current context, until Ctrl-C
  jobclock record --log ./log -n ml,research --retain 90d
  jobclock record --log ./log --context prod --cluster prod
  jobclock record --log kafka://kafka:9092/jobclock --cluster eu-1 --events
  jobclock replay --log ./log                        in another terminal, at any time`;

export function registerRecord(program: Command): void {
  const command = program.command("record").description("watch a cluster, and write what happens to a log");
  for (const add of [addLogOption, addRecorderOptions, addRetentionOptions, addPolicyOptions, addActionOptions])
    add(command);
  command
    .option("--events", "publish Kubernetes Events, as serve does")
    .addHelpText("after", EXAMPLES)
    .action(async (options: RecordOptions) => {
      const { recordCluster } = await import("../record/index.ts");
      await recordCluster(options);
    });
}

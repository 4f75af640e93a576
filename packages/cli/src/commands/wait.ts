import type { Command } from "commander";
import { parseLimit, parseSeconds } from "../options/audit.ts";
import { addConnectOptions, parseNamespace } from "../options/recorder.ts";
import type { WaitOptions } from "../wait/index.ts";

const AFTER = `
Exit status:
  0  it succeeded
  1  it failed, was deleted, or was stopped by a limit
  2  bad usage, no such workload, or no access to the cluster
  3  --timeout passed first
  4  it was blocked or stuck for longer than its grace, with --fail-on-stall

Examples:
  jobclock wait job/train -n ml
  jobclock wait trainjob/llama --timeout 2h
  jobclock wait job/e2e --fail-on-stall --grace 2m    give up after 2m without a place`;

export function registerWait(program: Command): void {
  const command = program
    .command("wait")
    .description("follow one workload in the cluster until it ends, and say why it waits")
    .argument("<kind/name>", "such as job/train")
    .option("-n, --namespace <name>", "its namespace (default: the context's)", parseNamespace)
    .option("--timeout <duration>", "give up after this long (default: never)", parseLimit)
    .option("--fail-on-stall", "give up when it has been blocked or stuck for longer than its grace")
    .option("--grace <duration>", "how long a stall lasts before it surfaces (default: its own, or 5m)", parseSeconds);
  addConnectOptions(command)
    .addHelpText("after", AFTER)
    .action(async (target: string, options: WaitOptions) => {
      const { wait } = await import("../wait/index.ts");
      process.exitCode = await wait(target, options);
    });
}

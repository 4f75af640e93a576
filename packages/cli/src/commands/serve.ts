import type { ServeOptions } from "@jobclock/server";
import { type Command, Option } from "commander";
import { addPolicyOptions, type PolicyOptions, policyOf } from "../options/audit.ts";
import { ACTION_SWITCHES, addActionOptions } from "../options/controllers.ts";
import { addHttpOptions } from "../options/http.ts";
import { addLogOption, addRetentionOptions } from "../options/log.ts";
import { addRecorderOptions } from "../options/recorder.ts";

const EXAMPLES = `
Examples:
  jobclock serve --log ./log                            record this cluster, and show it on http://127.0.0.1:8080
  jobclock serve --log ./log --no-watch                 show a log that exists, with no cluster
  jobclock serve --log ./log -n ml --no-events          record one namespace, and write nothing to the cluster
  jobclock serve --log /data/log --listen :8080 --tls-cert tls.crt --tls-key tls.key --retain 90d
  jobclock serve --log ./log --pause-deadlines          give waiting time back to native deadlines
  jobclock serve --log ./log --enforce-dry-run          say which fair timeouts have run out`;

/** These mean something only to a recorder. */
const RECORDING = ["namespace", "retain", "retainSize", ...ACTION_SWITCHES];

export function registerServe(program: Command): void {
  const command = program
    .command("serve")
    .description("record a cluster, warn through Events, and answer on a page, an API and metrics");
  addLogOption(command).addOption(
    new Option("--no-watch", "record nothing: serve the log, and follow what others add to it").conflicts(RECORDING),
  );
  for (const add of [addHttpOptions, addRecorderOptions, addRetentionOptions, addPolicyOptions, addActionOptions])
    add(command);
  command
    .option("--no-events", "publish no Kubernetes Events")
    .addOption(
      new Option("--log-level <level>", "the least that is written to standard error")
        .choices(["debug", "info", "warn", "error"])
        .default("info"),
    )
    .addHelpText("after", EXAMPLES)
    .action(async (options: ServeOptions & PolicyOptions) => {
      const { serve } = await import("@jobclock/server");
      await serve(options, policyOf(options), program.version() ?? "");
    });
}

import { existsSync } from "node:fs";
import { KINDS, UserError } from "@jobclock/engine";
import { type Command, Option } from "commander";
import type { AuditCommandOptions } from "../audit/live.ts";
import { addAuditOptions } from "../options/audit.ts";
import { addConnectOptions } from "../options/recorder.ts";

const EXAMPLES = `
Examples:
  jobclock audit watch.jsonl                         where did the time go?
  jobclock audit -n ml                               with no file: the cluster as it is now
  jobclock audit job/train -n ml                     one workload of the cluster
  kubectl describe jobs,pods | jobclock audit -
  kubectl get jobs,pods,events,nodes -A -o yaml | jobclock audit -
  jobclock audit must-gather.tar.gz -n ml --html incident.html
  jobclock audit watch.jsonl --timeout 1h --json     what if the limit had been a fair hour?
  jobclock audit dumps/ --fail-on deadline-spent-waiting`;

/** `job/train`, unless that is a path. A file that is missing from a folder called `jobs` is no reason to call a cluster. */
function namesWorkload(argument: string): boolean {
  const resource = /^([a-z]+)(\.[a-z0-9.-]+)?\/[a-z0-9][a-z0-9.-]*$/i.exec(argument)?.[1]?.toLowerCase();
  if (!resource || existsSync(argument) || /\.(jsonl?|ya?ml|log|txt|t?gz|zip|zst)$/i.test(argument)) return false;
  return resource === "pod" || KINDS.some(({ kind, plural }) => resource === kind.toLowerCase() || resource === plural);
}

export function registerAudit(program: Command): void {
  const command = program
    .command("audit")
    .description("show where each workload's time went, and what its deadline charged")
    .argument(
      "[files...]",
      "watch logs, dumps, audit logs, pastes, folders or archives; - is standard input; or one KIND/NAME in the cluster (default: the cluster)",
    );
  addConnectOptions(addAuditOptions(command))
    .addOption(new Option("-A, --all-namespaces", "read all namespaces of the cluster").conflicts("namespace"))
    .option("--skip-bad", "go on past damaged input, and count what was skipped")
    .addHelpText("after", EXAMPLES)
    .action(async (files: string[], options: AuditCommandOptions) => {
      if (files.length === 0) return (await import("../audit/live.ts")).auditCluster(options);
      if (files.length === 1 && namesWorkload(files[0] as string)) {
        const { parseTarget } = await import("../wait/target.ts");
        return (await import("../audit/live.ts")).auditCluster(options, parseTarget(files[0] as string));
      }
      if (options.context ?? options.kubeconfig)
        throw new UserError("--context and --kubeconfig are for an audit with no file");
      const { audit } = await import("../audit/index.ts");
      await audit(files, options);
    });
}

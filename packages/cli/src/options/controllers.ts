import { UserError } from "@jobclock/engine";
import type { ActionOptions } from "@jobclock/server";
import { type Command, InvalidArgumentError } from "commander";
import { parseNamespaces } from "./recorder.ts";

function parseRate(text: string): number {
  if (!/^[1-9]\d{0,5}$/.test(text)) throw new InvalidArgumentError("write a whole number from 1 to 999999");
  return Number(text);
}

function refuseIdleOptions(command: Command): void {
  const { enforce, enforceDryRun, enforceNamespace } = command.opts<ActionOptions>();
  if (enforce || enforceDryRun) return;
  if (enforceNamespace || command.getOptionValueSource("enforceRate") === "cli") {
    throw new UserError("--enforce-namespace and --enforce-rate need --enforce or --enforce-dry-run");
  }
}

export const addActionOptions = (command: Command): Command =>
  command
    .option("--enforce", "stop workloads whose own jobclock.dev/timeout or jobclock.dev/max-wait has run out")
    .option("--enforce-dry-run", "say what --enforce would stop, and stop nothing (overrides --enforce)")
    .option("--enforce-namespace <names>", "enforce only in these namespaces (repeatable)", parseNamespaces)
    .option("--enforce-rate <count>", "stop at most this many workloads a minute", parseRate, 10)
    .hook("preAction", refuseIdleOptions);

import { type Command, InvalidArgumentError } from "commander";
import { parseSeconds } from "./audit.ts";

export interface LogOptions {
  log: string;
}

export const addLogOption = (command: Command): Command =>
  command.requiredOption("--log <location>", "the log: a folder, or kafka://HOST:PORT/TOPIC");

function parseAgeMs(text: string): number {
  const seconds = parseSeconds(text);
  if (seconds === 0) throw new InvalidArgumentError("leave the option out to keep everything");
  return seconds * 1000;
}

function parseBytes(text: string): number {
  const [, amount, prefix = "", binary] = /^(\d+(?:\.\d+)?)([MGT])(i)?B?$/.exec(text) ?? [];
  if (!Number(amount)) throw new InvalidArgumentError("write a size with its unit, such as 500Mi or 10Gi");
  return Number(amount) * (binary ? 1024 : 1000) ** ("MGT".indexOf(prefix) + 2);
}

export const addRetentionOptions = (command: Command): Command =>
  command
    .option("--retain <duration>", "delete workloads that ended longer ago, such as 90d (default: keep)", parseAgeMs)
    .option("--retain-size <size>", "delete the oldest workloads above this size of log, such as 10Gi", parseBytes);

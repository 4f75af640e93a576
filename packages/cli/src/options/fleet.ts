import { type Command, Option } from "commander";
import { parseInstant, parseSeconds, WORKLOAD_HELP } from "./audit.ts";

/** In milliseconds. */
export interface WindowOptions {
  since?: number;
  until?: number;
}

export interface FleetOptions extends WindowOptions {
  log?: string;
  cluster?: string;
  namespace?: string;
  workload?: string;
  skipBad?: boolean;
  json?: boolean;
  html?: string;
}

const parseEdge = (text: string): number =>
  /^[\d.]+[a-z]/.test(text) ? Math.round(Date.now() - parseSeconds(text) * 1000) : parseInstant(text);

export const addWindowOptions = (command: Command): Command =>
  command
    .option("--since <time>", "from this time, UTC date, or duration ago (7d)", parseEdge)
    .option("--until <time>", "up to this time, start of a UTC date, or duration ago", parseEdge);

export const addFleetOptions = (command: Command): Command =>
  addWindowOptions(command)
    .argument("[files...]", "whatever audit reads; - is standard input")
    .option("--log <location>", "read a log in place of files: a folder, or kafka://HOST:PORT/TOPIC")
    .option("-n, --namespace <name>", "only this namespace")
    .option("--cluster <name>", "only this cluster")
    .option("--workload <name>", WORKLOAD_HELP)
    .addOption(new Option("--skip-bad", "go on past damaged input, and count what was skipped").conflicts("log"));

import { FINDING_CODES, type Policy, secondsOr } from "@jobclock/engine";
import { type Command, InvalidArgumentError, Option } from "commander";

export interface PolicyOptions {
  grace?: number;
  timeout?: number;
  chargeGrace?: boolean;
  onResume?: "keep" | "reset";
}

export interface AuditOptions extends PolicyOptions {
  json?: boolean;
  csv?: boolean;
  markdown?: boolean;
  html?: string;
  /** In milliseconds. */
  at?: number;
  cluster?: string;
  namespace?: string;
  workload?: string;
  failOn?: string[];
}

export const parseSeconds = (text: string): number =>
  secondsOr(text, (advice) => {
    throw new InvalidArgumentError(`Please ${advice}.`);
  });

export function parseLimit(text: string): number {
  const seconds = parseSeconds(text);
  if (!seconds) throw new InvalidArgumentError("A limit must be above zero.");
  return seconds;
}

/** RFC 3339, or a date, which is midnight in UTC. A time without a zone would mean another instant on each machine. */
export function parseInstant(text: string): number {
  const date = /^(\d{4}-\d\d-\d\d)([T ]\d\d:\d\d(:\d\d(\.\d+)?)?(Z|[+-]\d\d:\d\d))?$/i.exec(text)?.[1];
  const ms = Date.parse(text);
  // Date.parse turns 30 February into a day in March.
  if (date && !Number.isNaN(ms) && new Date(date).toISOString().startsWith(date)) return ms;
  throw new InvalidArgumentError("Please write a time with its zone, such as 2026-08-01T14:30:00Z.");
}

function parseCodes(text: string, earlier: string[] = []): string[] {
  const codes = text.split(",");
  if (codes.every((code) => FINDING_CODES.some((known) => known === code))) return [...earlier, ...codes];
  throw new InvalidArgumentError(`The findings are ${FINDING_CODES.join(", ")}.`);
}

export const WORKLOAD_HELP = "only NAME, KIND/NAME, NAMESPACE/NAME, a UID, or the runs of an owner: cronjob/NAME";

export const addPolicyOptions = (command: Command): Command =>
  command
    .option("--grace <duration>", "how long a stall lasts before it surfaces (default: 5m)", parseSeconds)
    .option("--timeout <duration>", "what if the fair clock had this limit", parseLimit)
    .option("--charge-grace", "charge each stall's grace window to the fair clock")
    .addOption(
      new Option(
        "--on-resume <rule>",
        "whether the fair clock starts afresh after a suspension (default: keep)",
      ).choices(["keep", "reset"]),
    );

export const addAuditOptions = (command: Command): Command =>
  addPolicyOptions(
    command
      .option("-n, --namespace <name>", "only this namespace")
      .option("--workload <name>", WORKLOAD_HELP)
      .option("--cluster <name>", "only this cluster; input that names none is taken to be from it")
      .option("--at <time>", "draw the ledgers at this instant (default: the newest in the input)", parseInstant),
  )
    .addOption(new Option("--json", "print JSON").conflicts(["csv", "markdown"]))
    .addOption(new Option("--csv", "print CSV, a row for each workload").conflicts("markdown"))
    .option("--markdown", "print Markdown")
    .addOption(new Option("--html <file>", "write a page that works offline").conflicts(["json", "csv", "markdown"]))
    .option("--fail-on <code>", "exit with 1 if a workload has this finding; can be repeated", parseCodes);

export const policyOf = ({ grace, timeout, chargeGrace, onResume }: PolicyOptions): Policy => ({
  graceSeconds: grace,
  timeoutSeconds: timeout,
  chargeGrace,
  onResume,
});

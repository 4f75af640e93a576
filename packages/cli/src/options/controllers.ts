import type { ActionOptions } from "@jobclock/server";
import { type Command, InvalidArgumentError, Option } from "commander";
import { parseLimit } from "./audit.ts";
import { parseNamespaces } from "./recorder.ts";

export function parseCount(text: string): number {
  if (!/^[1-9]\d{0,5}$/.test(text)) throw new InvalidArgumentError("write a whole number from 1 to 999999");
  return Number(text);
}

function parsePageUrl(text: string): string {
  if (/^https?:\/\/[^\s<>|]+$/.test(text) && URL.canParse(text)) return text;
  throw new InvalidArgumentError("write the page's address, such as https://jobclock.example.com/");
}

const parseKeys = (text: string, earlier: string[] = []): string[] => [...earlier, ...text.split(",")];

export const ACTION_SWITCHES = ["enforce", "enforceDryRun", "pauseDeadlines", "pauseDryRun", "notify"];

async function checkWebhook(command: Command): Promise<void> {
  const options = command.opts<ActionOptions>();
  if (options.notify) await (await import("@jobclock/server/controllers")).webhookUrlOf(options);
}

export const addActionOptions = (command: Command): Command =>
  command
    .option("--pause-deadlines", "raise native deadlines by the time that their workloads wait")
    .option("--pause-dry-run", "say which deadlines would be paused, and change none (overrides --pause-deadlines)")
    .option("--pause-namespace <names>", "pause only in these namespaces (repeatable)", parseNamespaces)
    .option("--pause-rate <count>", "change at most this many deadlines a minute", parseCount, 600)
    .addOption(
      new Option("--max-pause <duration>", "the most that one workload is given back")
        .argParser(parseLimit)
        .default(parseLimit("24h"), "24h"),
    )
    .option("--enforce", "stop workloads whose own jobclock.dev/timeout or jobclock.dev/max-wait has run out")
    .option("--enforce-dry-run", "say what --enforce would stop, and stop nothing (overrides --enforce)")
    .option("--enforce-inherited", "also stop by a limit that is set on a CronJob or a Namespace")
    .option("--enforce-namespace <names>", "enforce only in these namespaces (repeatable)", parseNamespaces)
    .option("--enforce-rate <count>", "stop at most this many workloads a minute", parseCount, 10)
    .option("--notify", "post warnings and verdicts to the webhook in JOBCLOCK_NOTIFY_URL, in Slack's format")
    .option("--notify-url-file <file>", "read the webhook's URL from this file")
    .option("--notify-label <keys>", "add these labels of the workload to each post (repeatable)", parseKeys)
    .option("--page-url <url>", "where people open the page, for a link in each post", parsePageUrl)
    .hook("preAction", checkWebhook);

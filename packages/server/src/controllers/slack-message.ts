import { formatInstant, type Ledger } from "@jobclock/engine";
import { verdictOf } from "@jobclock/projections";
import { asOwnerSeesIt, type DueEvent } from "@jobclock/projections/due";
import { summaryOf } from "@jobclock/projections/summary";
import type { NotifyOptions } from "../settings.ts";
import { episodeIdOf } from "./episode-id.ts";
import { BLOCK_CHARS_MAX } from "./limits.ts";

const ZERO_WIDTH_SPACE = "\u200b";

/**
 * Slack reads `<!channel>` and `<url|text>` wherever the brackets are not escaped. Chats that copy its format read a
 * bare `@channel` too.
 */
const inert = (text: string): string =>
  text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;").replaceAll("@", `@${ZERO_WIDTH_SPACE}`);

const plainSection = (text: string) => ({
  type: "section",
  text: { type: "plain_text", text: inert(text).slice(0, BLOCK_CHARS_MAX), emoji: false },
});

function linkTo({ cluster, uid }: Ledger, pageUrl: string): string {
  const url = new URL(pageUrl);
  url.hash = `/workload?${new URLSearchParams({ cluster, uid })}`;
  return url.href;
}

/** What Slack's incoming webhooks take. They ignore the field `jobclock`, which has the same for programs. */
export function slackMessageOf(whole: Ledger, event: DueEvent, { notifyLabel = [], pageUrl }: NotifyOptions): object {
  const ledger = asOwnerSeesIt(whole);
  const { cluster, kind, namespace, name, uid, intervals, causes } = ledger;
  const { reason } = event.note;
  const verdict = verdictOf(ledger);
  // While it waits, why it waits now. Otherwise, what cost it most.
  const present = ledger.outcome ? undefined : causes.find(({ code }) => code === intervals.at(-1)?.cause);
  const cause = present ?? causes[0];
  const all = Object.entries(summaryOf(ledger).labels ?? {});
  const labels = all.filter(([key]) => notifyLabel.includes(key));
  const url = pageUrl && linkTo(ledger, pageUrl);

  const title = `${reason}: ${kind} ${namespace}/${name} in ${cluster}`;
  const details = [event.message, verdict, cause?.message, labels.map((pair) => pair.join("=")).join(", ")];
  const lines = [title, ...new Set(details)].flatMap((line) => line || []);
  const link = url ? [{ type: "section", text: { type: "mrkdwn", text: `<${url}|Open in jobclock>` } }] : [];
  const jobclock = {
    id: episodeIdOf(ledger, event),
    type: event.type,
    reason,
    at: formatInstant(event.atMs),
    workload: { cluster, kind, namespace, name, uid },
    message: event.message,
    verdict,
    cause: cause ? { code: cause.code, side: cause.side, message: cause.message } : null,
    labels: Object.fromEntries(labels),
    url: url ?? null,
  };
  const text = inert(lines.join("\n")) + (url ? `\n${url}` : "");
  return { text, mrkdwn: false, unfurl_links: false, blocks: [...lines.map(plainSection), ...link], jobclock };
}

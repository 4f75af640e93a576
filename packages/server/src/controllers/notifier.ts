import { asWebhookKnowsThem, nextLookMs, postsDue } from "@jobclock/projections/due";
import type { ActionSetting, Reconciler } from "./reconciler.ts";
import { slackMessageOf } from "./slack-message.ts";
import { postJson, webhookUrlOf } from "./webhook.ts";

/** Posts warnings and verdicts to one webhook. Each is noted once it is taken, so a restart does not repeat it. */
export const notifier = ({ options, policy, signal, counters, cluster }: ActionSetting): Reconciler => ({
  verb: "notify the webhook about",
  concerns: () => true,
  nextDueMs: ({ ledger, notes, nowMs, regime }) => nextLookMs(ledger, asWebhookKnowsThem(notes), nowMs, regime, policy),
  async reconcile({ ledger, notes, nowMs, regime, logNote, mayWrite }) {
    for (const post of postsDue(ledger, notes, nowMs, regime)) {
      if (!mayWrite()) return "later";
      if (post.isSent) {
        await postJson(await webhookUrlOf(options), slackMessageOf(ledger, post, options), signal).catch((error) => {
          counters?.notified(cluster, "failed");
          throw error;
        });
        counters?.notified(cluster, "sent");
      }
      await logNote(post.note);
    }
    return "done";
  },
});

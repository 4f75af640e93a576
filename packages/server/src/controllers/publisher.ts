import { formatInstant, type Ledger } from "@jobclock/engine";
import { type ApiClient, hasCode, pathOf } from "@jobclock/kube";
import { type DueEvent, eventsDue, nextLookMs } from "@jobclock/projections/due";
import { episodeIdOf } from "./episode-id.ts";
import { EVENT_STEM_LENGTH_MAX, REQUEST_MS_MAX } from "./limits.ts";
import { EVENTS } from "./live-objects.ts";
import type { ActionSetting, Reconciler } from "./reconciler.ts";

/** One name for each episode, so that a crash between the write and its note makes no second Event. */
const nameOf = (ledger: Ledger, event: DueEvent): string =>
  `${ledger.name.slice(0, EVENT_STEM_LENGTH_MAX).replace(/[.-]+$/, "")}.${episodeIdOf(ledger, event)}`;

/** Resolves once the Event exists, or its namespace is on the way out and there is nobody left to tell. */
async function publish(api: ApiClient, ledger: Ledger, event: DueEvent, signal: AbortSignal): Promise<void> {
  const { apiVersion, kind, namespace, name, uid } = ledger;
  const eventName = nameOf(ledger, event);
  const options = { signal, timeoutMs: REQUEST_MS_MAX };
  const { type, message, note, atMs } = event;
  const latest = { message, count: note.count ?? 1, lastTimestamp: formatInstant(atMs) };
  if (latest.count > 1) {
    try {
      return void (await api.patch(pathOf(EVENTS, namespace, eventName), latest, options));
    } catch (error) {
      // It has expired, or was deleted.
      if (!hasCode(error, 404)) throw error;
    }
  }
  const whole = {
    metadata: { name: eventName },
    involvedObject: { apiVersion, kind, namespace, name, uid },
    source: { component: "jobclock" },
    reportingComponent: "jobclock",
    type,
    reason: note.reason,
    firstTimestamp: latest.lastTimestamp,
    ...latest,
  };
  try {
    await api.create(pathOf(EVENTS, namespace), whole, options);
  } catch (error) {
    const isClosing = hasCode(error, 403) && /because it is being terminated/.test((error as Error).message);
    if (!hasCode(error, 409) && !hasCode(error, 404) && !isClosing) throw error;
  }
}

/** An Event is noted after it is written, so a crash between the two forgets nothing. */
export const publisher = ({ api, policy, signal }: ActionSetting): Reconciler => ({
  verb: "publish an Event about",
  concerns: () => true,
  nextDueMs: ({ ledger, notes, nowMs, regime }) => nextLookMs(ledger, notes, nowMs, regime, policy),
  async reconcile({ ledger, notes, nowMs, regime, logNote, mayWrite }) {
    for (const event of eventsDue(ledger, notes, nowMs, regime)) {
      if (!mayWrite()) return "later";
      await publish(api, ledger, event, signal);
      await logNote(event.note);
    }
    return "done";
  },
});

import type { Ledger } from "@jobclock/engine";
import { eventsDue } from "./events.ts";
import type { DueEvent, Notes } from "./notice.ts";
import type { Regime } from "./regime.ts";

const TOPIC_PREFIX = "notify/";

/** A notice for the webhook, or one that is only noted, so that the next of its topic is told from it. */
export interface DuePost extends DueEvent {
  isSent: boolean;
}

/** The webhook keeps notes of its own, so that it neither waits for the Events nor holds them up. */
export function asWebhookKnowsThem(notes: Notes): Notes {
  const entries = Object.entries(notes).flatMap(([topic, note]): [string, Notes[string]][] => {
    if (note?.did === "notify") return [[topic.slice(TOPIC_PREFIX.length), { ...note, did: "publish" }]];
    return note?.did === "publish" ? [] : [[topic, note]];
  });
  return Object.fromEntries(entries);
}

/** Each warning and verdict, once. A message in a channel does not expire as an Event does. */
export const postsDue = (ledger: Ledger, notes: Notes, nowMs: number, regime: Regime): DuePost[] =>
  eventsDue(ledger, asWebhookKnowsThem(notes), nowMs, regime)
    .filter(({ note }) => note.count === undefined)
    .map(({ note, ...event }) => ({
      ...event,
      isSent: event.type === "Warning" || note.topic === "verdict",
      note: { ...note, did: "notify", topic: TOPIC_PREFIX + note.topic },
    }));

import { createHash } from "node:crypto";
import type { Ledger } from "@jobclock/engine";
import type { DueEvent } from "@jobclock/projections/due";

/** The same whoever works it out, and however often, so that a second telling can be told from news. */
export const episodeIdOf = ({ uid }: Ledger, { note: { topic, reason, episode } }: DueEvent): string =>
  createHash("sha256").update([uid, topic, reason, episode].join("\n")).digest("hex").slice(0, 16);

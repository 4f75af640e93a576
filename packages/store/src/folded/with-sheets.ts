import type { Log } from "@jobclock/log";
import type { Sheets } from "@jobclock/projections/report";
import { FoldedLog } from "./folded-log.ts";
import { despiteDamage } from "./rebuild.ts";
import { sheetsAtRest } from "./resting.ts";

async function endsAt(log: Log, position: string | undefined): Promise<boolean> {
  for await (const _ of log.read({ after: position })) return false;
  return true;
}

/** Answers a question from a log's sheets. It folds nothing if the log has not grown since its cache was closed. */
export async function withSheets<Answer>(log: Log, ask: (source: Sheets) => Answer | Promise<Answer>): Promise<Answer> {
  const atRest = await despiteDamage(log, "inspector", async (cache) => {
    try {
      const source = sheetsAtRest(cache);
      return source && (await endsAt(log, cache.mark?.position)) ? { answer: await ask(source) } : undefined;
    } finally {
      cache.close();
    }
  });
  if (atRest) return atRest.answer;
  return FoldedLog.using(log, "reader", (folded) => {
    const atMs = folded.fold.newestMs ?? 0;
    return ask({ atMs, sheets: (window) => folded.sheets(atMs, window) });
  });
}

import { formatDuration, formatInstant, type Ledger } from "@jobclock/engine";

const SEQUELS = { succeeded: ", and it succeeded", failed: "", deleted: "" };

/** What `--pause-deadlines` did for the workload, if anything. */
export function whatWasGivenBack({ clocks, outcome }: Ledger): string | undefined {
  const sentences = clocks.flatMap(({ limitSeconds = 0, pause }) => {
    if (!pause?.givenBackSeconds) return [];
    const paused = `Its ${formatDuration(limitSeconds)} deadline was paused for ${formatDuration(pause.givenBackSeconds)}.`;
    if (pause.wouldHaveExpiredAtMs === undefined) return paused;
    const sequel = outcome ? SEQUELS[outcome.result] : "";
    return `${paused} It would have been killed at ${formatInstant(pause.wouldHaveExpiredAtMs)}${sequel}.`;
  });
  return [...new Set(sentences)].join(" ") || undefined;
}

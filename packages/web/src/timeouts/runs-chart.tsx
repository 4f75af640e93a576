import { formatDuration } from "@jobclock/engine";
import type { Series, ShownRun } from "@jobclock/projections/advice";
import { counted, percentOf } from "../shell/numbers.ts";
import { workloadHref } from "../shell/route.ts";
import { useTime } from "../shell/time.ts";
import { walk } from "../shell/walk.ts";

const ENDINGS: Record<ShownRun["ending"], [words: string, paint: string]> = {
  succeeded: ["succeeded", "paint running"],
  failed: ["did not succeed", "paint backoff"],
  open: ["still open", "paint starting"],
  hung: ["hung", "paint suspended"],
  "killed-working": ["killed", "killed"],
  "killed-waiting": ["killed", "killed"],
  "killed-stuck": ["killed", "killed"],
};

/** A limit that is further above the runs than this would flatten them. */
const HEADROOM_MAX = 4;

const WAITED = "paint blocked paused";

/** One column for each run, as high as what its timeout charged, under the limit that it had. */
export function RunsChart({ series }: { series: Series }) {
  const { cluster, latestRuns: runs = [], limitSeconds, suggestedSeconds } = series;
  const time = useTime();
  const neededSeconds = Math.max(1, suggestedSeconds ?? 0, ...runs.map(({ seconds }) => seconds));
  const isOnScale = (seconds: number | null): seconds is number =>
    seconds !== null && seconds <= neededSeconds * HEADROOM_MAX;
  const topSeconds = Math.max(neededSeconds, ...runs.map((run) => run.limitSeconds).filter(isOnScale));
  const at = (seconds: number) => percentOf(seconds, topSeconds);
  const suggested = suggestedSeconds === limitSeconds ? null : suggestedSeconds;
  const legend = new Map(runs.map(({ ending }) => ENDINGS[ending]));
  if (runs.some(({ waitedSeconds }) => waitedSeconds)) legend.set("waiting", WAITED);
  const dateOf = (run: ShownRun | undefined) => run && time.dateTime(Date.parse(run.createdAt));

  const columnOf = (run: ShownRun, index: number) => {
    const [words, paint] = ENDINGS[run.ending];
    const waited = run.waitedSeconds ? `, ${formatDuration(run.waitedSeconds)} of it waiting` : "";
    const name = `${dateOf(run)}: ${words}, ${formatDuration(run.seconds)}${waited}`;
    const href = workloadHref({ cluster, uid: run.uid });
    return (
      <a
        key={run.uid}
        href={href}
        title={name}
        aria-label={name}
        tabIndex={index === runs.length - 1 ? 0 : -1}
        onKeyDown={walk}
      >
        <i class={WAITED} style={{ height: at(run.waitedSeconds) }} />
        <i class={paint} style={{ height: at(run.seconds - run.waitedSeconds) }} />
        {isOnScale(run.limitSeconds) && <i class="limit" style={{ bottom: at(run.limitSeconds) }} />}
      </a>
    );
  };
  return (
    <figure class="runs">
      <span class="muted">{formatDuration(topSeconds)}</span>
      <div class="track">
        {runs.map(columnOf)}
        {suggested !== null && <i class="suggested" style={{ bottom: at(suggested) }} />}
      </div>
      <p class="muted">
        <time>{dateOf(runs[0])}</time>
        <span class="wide-only">{runs.length < series.runs && `the latest ${counted(runs.length, "run")}`}</span>
        <time>{dateOf(runs.at(-1))}</time>
      </p>
      <ul class="legend">
        {[...legend].map(([words, paint]) => (
          <li key={words}>
            <i class={`swatch ${paint}`} /> {words}
          </li>
        ))}
        {limitSeconds !== null && (
          <li>
            <i class="limit" /> limit <b>{formatDuration(limitSeconds)}</b> {limitSeconds > topSeconds && "(far above)"}
          </li>
        )}
        {suggested !== null && (
          <li>
            <i class="suggested" /> suggested <b>{formatDuration(suggested)}</b>
          </li>
        )}
      </ul>
    </figure>
  );
}

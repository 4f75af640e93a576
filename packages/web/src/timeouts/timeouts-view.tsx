import type { Series } from "@jobclock/projections/advice";
import { SEARCH_LENGTH_MAX, SERIES_MAX, SERIES_STEP } from "../limits.ts";
import { Search } from "../shell/controls.tsx";
import { extentOf, extentParams } from "../shell/extent.ts";
import { ExtentFilters } from "../shell/extent-filters.tsx";
import { Answered } from "../shell/notices.tsx";
import { counted, formatCount } from "../shell/numbers.ts";
import type { Routed } from "../shell/route.ts";
import { useArrival } from "../shell/use-route.ts";
import { useAnswer, useLink } from "../source/use-answer.ts";
import { SeriesCard } from "./series-card.tsx";

const keyOf = ({ cluster, namespace, kind, name, groupedBy }: Series) =>
  [cluster, namespace, kind, name, groupedBy].join();

/** What `jobclock advise` says, with each recurring job's runs drawn against its limit. */
export function TimeoutsView(routed: Routed) {
  const { params, setParams } = routed;
  const extent = extentOf(params, useLink().outline);
  const limit = Math.min(SERIES_MAX, Math.max(SERIES_STEP, Math.floor(Number(params.shown)) || 0));
  const query = { limit, named: params.q?.slice(0, SEARCH_LENGTH_MAX).trim() || undefined };
  const advice = useAnswer(
    (source, signal) => source.timeouts({ ...extent, ...query }, signal),
    [extentParams(params), query],
  );
  useArrival("Timeouts", !advice.isPending);
  const total = advice.answer?.total;
  return (
    <>
      <header class="heading">
        <h1 tabIndex={-1}>Timeouts</h1>
        <p class="muted">
          {total && `${counted(total.series, "recurring job")}, ${formatCount(total.atRisk)} at risk`}
        </p>
        <ExtentFilters {...routed} namespaces={advice.answer?.namespaces ?? []} />
      </header>
      <div class="filters">
        <Search
          label="Search recurring jobs"
          value={params.q ?? ""}
          onChange={(q) => setParams({ q, shown: undefined })}
        />
      </div>
      <Answered asked={advice} what="the advice">
        {({ series, total }) => (
          <>
            {!series.length && <p class="card nothing">No job that matches is known to have run more than once.</p>}
            {series.map((one) => (
              <SeriesCard key={keyOf(one)} series={one} />
            ))}
            {series.length < total.series && (
              <button type="button" onClick={() => setParams({ shown: String(limit + SERIES_STEP) })}>
                Show more
              </button>
            )}
          </>
        )}
      </Answered>
    </>
  );
}

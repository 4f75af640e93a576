import { workloadKey } from "@jobclock/engine";
import {
  LISTED_ROWS_MAX,
  type Listing,
  type ListingQuery,
  type SortKey,
  type Subset,
} from "@jobclock/projections/fleet";
import { Card, Choice, Pager, Search } from "../shell/controls.tsx";
import { Answered } from "../shell/notices.tsx";
import type { Params, Routed } from "../shell/route.ts";
import { useTime } from "../shell/time.ts";
import type { Asked } from "../source/use-answer.ts";
import { Grid } from "./grid.tsx";
import { columnsIn } from "./table-columns.tsx";

const SUBSET_TITLES: Record<Subset, string> = {
  all: "All",
  open: "Open",
  stalled: "Stalled",
  deadline: "Deadline ahead",
  risk: "At risk",
  failed: "Failed",
  unfair: "Deadline spent waiting",
  undecided: "Cannot be judged",
  lost: "Lost work",
  idle: "Idle GPUs",
};

export function Table({
  listing,
  choice,
  params,
  setParams,
}: Routed & { listing: Asked<Listing>; choice: ListingQuery }) {
  const time = useTime();
  const change = (changes: Params) => setParams({ ...changes, page: undefined });
  const sortBy = (key: SortKey) => {
    const descending = key === choice.sort ? !choice.descending : key !== "name" && key !== "state";
    change({ sort: descending ? `-${key}` : key });
  };
  const direction = choice.descending ? ("descending" as const) : ("ascending" as const);
  const columns = columnsIn(time).map(({ sort, ...column }) => ({
    ...column,
    sorted: sort === choice.sort ? direction : undefined,
    head: sort && (
      <button type="button" onClick={() => sortBy(sort)}>
        {column.title}
      </button>
    ),
  }));
  const { answer } = listing;
  const pager = answer && (
    <Pager
      page={{
        items: answer.rows,
        number: answer.offset / LISTED_ROWS_MAX + 1,
        first: answer.offset,
        total: answer.total,
      }}
      onPage={(number) => setParams({ page: String(number) })}
    />
  );
  const row = choice.where?.[0]?.join(": ");

  return (
    <Card title="Workloads" class="workloads" aside={pager}>
      <div class="filters">
        <Search label="Search names, states, causes" value={params.q ?? ""} onChange={(q) => change({ q })} />
        <Choice
          label="Show"
          value={choice.subset as string}
          options={Object.entries(SUBSET_TITLES)}
          onChange={(show) => change({ show })}
        />
        {row && (
          <button
            type="button"
            class="chip"
            aria-label={`Remove the filter ${row}`}
            onClick={() => change({ where: undefined })}
          >
            {row} ✕
          </button>
        )}
      </div>
      <Answered asked={listing} what="the workloads">
        {({ rows }) =>
          rows.length ? (
            <Grid columns={columns} rows={rows} keyOf={workloadKey} />
          ) : (
            <p class="nothing">No workload matches. Try fewer words, or choose All.</p>
          )
        }
      </Answered>
    </Card>
  );
}

import { DEFAULT_CLUSTER, workloadKey } from "@jobclock/engine";
import { type Summary, waitSecondsOf } from "@jobclock/projections/summary";
import { useMemo } from "preact/hooks";
import { TABLE_ROWS_MAX } from "../limits.ts";
import { Card, Choice, Pager, pageOf, Search } from "../shell/controls.tsx";
import { formatAmount } from "../shell/numbers.ts";
import { type Params, type SetParams, workloadHref } from "../shell/route.ts";
import { Status } from "../shell/states.tsx";
import { formatSpan, useTime } from "../shell/time.ts";
import { Bar } from "./bar.tsx";
import { orderOf, type SortKey, SUBSETS, searchTest, sorted, subsetOf } from "./query.ts";

const COLUMNS: [key: SortKey | "ledger", title: string][] = [
  ["name", "Workload"],
  ["state", "State"],
  ["ledger", "Where its time went"],
  ["wall", "In all"],
  ["waited", "Waited"],
  ["idle", "Idle GPU-h"],
  ["created", "Created"],
];

function Row({ row }: { row: Summary }) {
  const { cluster, kind, namespace, name, state, reason, outcome, spans, gpu, createdAtMs, drawnToMs } = row;
  const time = useTime();
  const waitedSeconds = waitSecondsOf(row);
  const isUnfair = SUBSETS.unfair.test(row);
  return (
    <tr>
      <td class="name">
        <a class="clipped" href={workloadHref(row)} title={name}>
          {name}
        </a>
        <span class="clipped muted">
          {[kind, namespace, ...(cluster === DEFAULT_CLUSTER ? [] : [cluster])].join(" · ")}
        </span>
      </td>
      <td class="state">
        <Status state={state} result={outcome?.result} />
        <span class={isUnfair ? "clipped bad" : "clipped muted"}>{isUnfair ? "deadline spent waiting" : reason}</span>
      </td>
      <td class="ledger">
        <Bar parts={spans.map(([was, seconds]) => [was, seconds * 1000])} fullMs={drawnToMs - createdAtMs} />
      </td>
      <td class="wall">{formatSpan(drawnToMs - createdAtMs)}</td>
      <td class="waited">{waitedSeconds ? formatSpan(waitedSeconds * 1000) : "–"}</td>
      <td class="idle">{gpu?.idleSeconds ? formatAmount(gpu.idleSeconds / 3600) : "–"}</td>
      <td class="created muted">{time.dateTime(createdAtMs)}</td>
    </tr>
  );
}

interface Props {
  rows: Summary[];
  params: Params;
  setParams: SetParams;
  defaultSort: string;
}

export function Table({ rows, params, setParams, defaultSort }: Props) {
  const { q = "", sort = defaultSort } = params;
  const [subset, order] = [subsetOf(params.show), orderOf(sort)];
  // Sorting comes first, so that a keystroke in the search costs one pass and no sort.
  const inOrder = useMemo(() => sorted(rows, order), [rows, sort]);
  const found = useMemo(() => inOrder.filter(SUBSETS[subset].test).filter(searchTest(q)), [inOrder, subset, q]);
  const page = pageOf(found, Number(params.page), TABLE_ROWS_MAX);
  const change = (changes: Params) => setParams({ ...changes, page: undefined });
  const sortBy = (key: SortKey) => {
    const descending = key === order.key ? !order.descending : key !== "name" && key !== "state";
    change({ sort: descending ? `-${key}` : key });
  };
  const direction = order.descending ? "descending" : "ascending";

  return (
    <Card
      title="Workloads"
      class="workloads"
      aside={<Pager page={page} onPage={(number) => setParams({ page: String(number) })} />}
    >
      <div class="filters">
        <Search label="Search names, reasons, findings" value={q} onChange={(text) => change({ q: text })} />
        <Choice
          label="Show"
          value={subset as string}
          options={Object.entries(SUBSETS).map(([name, { title }]) => [name, title])}
          onChange={(show) => change({ show })}
        />
      </div>
      <table>
        <thead>
          <tr>
            {COLUMNS.map(([key, title]) => (
              <th key={key} class={key} aria-sort={key === order.key ? direction : undefined}>
                {key === "ledger" ? (
                  title
                ) : (
                  <button type="button" onClick={() => sortBy(key)}>
                    {title}
                  </button>
                )}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {page.items.map((row) => (
            <Row key={workloadKey(row)} row={row} />
          ))}
        </tbody>
      </table>
      {!found.length && <p class="nothing">No workload matches. Try fewer words, or choose All.</p>}
    </Card>
  );
}

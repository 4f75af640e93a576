import { DEFAULT_CLUSTER } from "@jobclock/engine";
import { howToApply, type Series } from "@jobclock/projections/advice";
import { Card } from "../shell/controls.tsx";
import { RunsChart } from "./runs-chart.tsx";

export function SeriesCard({ series }: { series: Series }) {
  const { cluster, kind, namespace, name, atRisk, verdict, message, notes } = series;
  const title = `${kind} ${namespace}/${name}`;
  const badge = <span class={atRisk ? "status failed" : "status"}>{verdict.replaceAll("-", " ")}</span>;
  return (
    <Card title={cluster === DEFAULT_CLUSTER ? title : `${title} in ${cluster}`} class="series" aside={badge}>
      <div class="columns">
        <RunsChart series={series} />
        <div class="words">
          <p class="lead">{message.replace(`${title}: `, "")}</p>
          {notes.map((note) => (
            <p key={note}>{note}</p>
          ))}
          {howToApply(series).map((line) => (
            <pre key={line}>{line}</pre>
          ))}
        </div>
      </div>
    </Card>
  );
}

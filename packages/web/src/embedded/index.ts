// How a one-file report carries its data. The command writes this and the page reads it, so nothing here needs a DOM.
import type { Policy } from "@jobclock/engine";
import type { Report } from "@jobclock/projections/report";

/**
 * Each block is an inert `<script>` of gzipped JSON in base64, which no text from a cluster can break out of.
 * The n-th `rows` block lists the workloads whose facts are in the n-th `facts` block. One `snapshot` comes last.
 */
export type Block = "rows" | "facts" | "snapshot";

export interface Snapshot {
  atMs: number;
  policy: Policy;
  report?: Report;
}

import type { WorkloadFacts } from "@jobclock/engine";
import { sheetsOf } from "@jobclock/projections/aggregate";
import { listingOf, overviewOf, standingOf, timeoutsOf } from "@jobclock/projections/fleet";
import { reportOf } from "@jobclock/projections/report";
import type { Summary } from "@jobclock/projections/summary";
import type { Block, Snapshot } from "../embedded/index.ts";
import type { Source } from "./source.ts";

const blocksOf = (block: Block) => [...document.querySelectorAll(`script[data-block=${block}]`)];

async function unpack<Content>(element: Element | undefined): Promise<Content> {
  try {
    const text = atob(element?.textContent ?? "");
    const bytes = new Uint8Array(text.length).map((_, index) => text.charCodeAt(index));
    return await new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).json();
  } catch {
    throw new Error("This file is cut short or damaged. Copy it again, or write it anew with --html.");
  }
}

async function unpackAll() {
  const snapshot = await unpack<Snapshot>(blocksOf("snapshot")[0]);
  const blocks = await Promise.all(blocksOf("rows").map(unpack<Summary[]>));
  const summaries = blocks.flat();
  const sheets = [...sheetsOf(summaries)];
  return { ...snapshot, blocks, summaries, sheets: () => sheets };
}

/** Unpacks every summary at once, and a workload's facts only when it is opened. */
export function fileSource(): Source {
  const contents = unpackAll();
  return {
    isService: false,
    async outline() {
      const { atMs, policy, report, summaries } = await contents;
      const only = summaries.length === 1 && !report ? summaries[0] : undefined;
      return { live: false, clusters: [], atMs, whatIf: policy, report, only };
    },
    standing: async (query) => standingOf((await contents).summaries, query),
    overview: async (query) => overviewOf(await contents, query),
    listing: async (query) => listingOf(await contents, query),
    timeouts: async (query) => timeoutsOf(await contents, query),
    async report(extent) {
      const fleet = await contents;
      const { report } = fleet;
      const isSameWindow = extent.sinceMs === report?.sinceMs && extent.untilMs === report?.untilMs;
      // Only the command had the workloads of the window before, to compare with.
      if (!report || (isSameWindow && !extent.namespace && !extent.cluster)) return report;
      return reportOf(fleet, { ...report, ...extent });
    },
    async subject({ cluster, uid }) {
      const { atMs, policy, blocks } = await contents;
      const isIt = (other: Summary | WorkloadFacts) => other.uid === uid && other.cluster === cluster;
      const element = blocksOf("facts")[blocks.findIndex((rows) => rows.some(isIt))];
      const facts = element && (await unpack<WorkloadFacts[]>(element)).find(isIt);
      return facts ? { facts, atMs, policy } : null;
    },
  };
}

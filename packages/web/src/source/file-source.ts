import type { WorkloadFacts } from "@jobclock/engine";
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

/** Unpacks every row at once, and a workload's facts only when it is opened. */
export function fileSource(): Source {
  const contents = Promise.all([
    unpack<Snapshot>(blocksOf("snapshot")[0]),
    Promise.all(blocksOf("rows").map(unpack<Summary[]>)),
  ]);
  return {
    async watch(show) {
      const [{ atMs, report }, blocks] = await contents;
      show({ rows: blocks.flat(), atMs, report, link: "snapshot" });
    },
    async subjectOf({ cluster, uid }) {
      const [{ atMs, policy }, blocks] = await contents;
      const isIt = (other: Summary | WorkloadFacts) => other.uid === uid && other.cluster === cluster;
      const element = blocksOf("facts")[blocks.findIndex((rows) => rows.some(isIt))];
      const facts = element && (await unpack<WorkloadFacts[]>(element)).find(isIt);
      return facts && { facts, atMs, policy };
    },
  };
}

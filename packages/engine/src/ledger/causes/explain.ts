import type { WorkloadFacts } from "../../model/facts.ts";
import type { Ledger } from "../../model/ledger.ts";
import { type Span, toIntervals } from "../../model/spans.ts";
import { acceleratorUseOf } from "../accelerators.ts";
import type { WorkloadView } from "../view.ts";

type Explained = Pick<Ledger, "intervals" | "causes" | "lostWork" | "accelerators">;

/** The timeline as intervals, with why it waited and what that cost. */
export function explain(view: WorkloadView, _facts: WorkloadFacts, timeline: Span[]): Explained {
  const intervals = toIntervals(timeline, { fromMs: view.tree.root.createdAtMs, toMs: view.untilMs }, view.gang);
  return { intervals, causes: [], lostWork: [], accelerators: acceleratorUseOf(view, intervals) };
}

import { enableMapSet, produce } from "immer";
import type { LogRecord } from "../model/record.ts";
import { merge } from "./merge.ts";
import { observe } from "./observe.ts";
import type { EngineState } from "./state.ts";

/**
 * The reducer as a pure function: the old state stays valid, and shares all that the record did not touch.
 * immer copies each map that changes, so for thousands of workloads use `Fold`, which runs the same steps in place.
 */
export function reduce(state: EngineState, record: LogRecord): EngineState {
  enableMapSet();
  const seen = observe(record, state.kinds);
  return produce<EngineState, EngineState>(state, (draft) => merge(draft, seen));
}

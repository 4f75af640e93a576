// What `import ... from "jobclock"` gives. Each name here is a promise to its users: see docs/library.md.
export {
  type Clock,
  type EngineState,
  type Finding,
  Fold,
  factsOf,
  type Interval,
  initialState,
  type KubeObject,
  type Ledger,
  type LogRecord,
  ledgerOf,
  type Policy,
  type State,
  vouchedUntil,
  type WorkloadFacts,
  type WorkloadId,
  workloadsIn,
} from "@jobclock/engine";
export { reduce } from "@jobclock/engine/reduce";
export { slim } from "@jobclock/ingest";
export { type ReadOptions, readInputs } from "@jobclock/ingest/files";
export { type LedgerJson, ledgerToJson, verdictOf } from "@jobclock/projections";

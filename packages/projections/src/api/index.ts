// The shapes of the HTTP API, shared by the service and the page. Everything here runs in a browser.
export {
  extendSummary as extendRow,
  type Summary as WorkloadRow,
  summaryOf as rowOf,
  tallyOf,
} from "../summary/index.ts";
export * from "./filter.ts";
export * from "./health.ts";
export * from "./responses.ts";
export * from "./search.ts";

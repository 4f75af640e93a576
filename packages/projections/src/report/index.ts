// Fleet reports. Everything here is pure, and runs in a browser too.
export { killOf, wasStoppedByUs } from "../summary/index.ts";
export { type Report, type ReportOptions, reportOf } from "./report.ts";
export { reportToJson } from "./to-json.ts";
export { describeWhatIf, fateOf, type WhatIf } from "./what-if.ts";

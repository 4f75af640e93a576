// Fleet reports. Everything here is pure, and runs in a browser too.

export { durationOrDash } from "../tables/index.ts";
export { ATTEMPT_COLUMNS, attemptRowsOf } from "./attempts.ts";
export type { Previous } from "./compare.ts";
export { type Fate, fateOf } from "./fate.ts";
export { headlinesOf } from "./headlines.ts";
export { currencyOf, type Money, moneyOf, type Price, parsePrices, priceOf } from "./money.ts";
export { demandOrder, type Report, type ReportOptions, reportOf, type Sheets } from "./report.ts";
export { spreadsheetOf } from "./spreadsheet.ts";
export { type Column, hoursOrDash, readableOf, type Table } from "./tables.ts";
export { reportToJson } from "./to-json.ts";
export { type Changed, describeWhatIf, type WhatIf } from "./what-if.ts";
export { formatAmount, formatHours, formatMoney, formatPercent } from "./words.ts";

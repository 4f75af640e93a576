// Sums of summaries, over any window and by any keys. Everything here is pure, and runs in a browser too.
export { type Aggregate, Aggregation, aggregate, aggregateSheets, type Row } from "./aggregation.ts";
export { type DeviceTotals, type Figures, goodputOf, heldMsOf } from "./figures.ts";
export { calendarOf, isKey, type Key, NAMED_KEYS, NONE, nameUnder, SEVERAL, type WorkloadKey } from "./keys.ts";
export { type Step, seriesOf, stepKeyFor } from "./series.ts";
export { type Sheet, sheetOf, sheetsOf } from "./sheet.ts";
export { holds, isInWindow, periodOf, type Window } from "./window.ts";

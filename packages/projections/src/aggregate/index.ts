// Sums of summaries, over any window and by any keys. Everything here is pure, and runs in a browser too.
export {
  type Filter,
  isInWindow,
  isKey,
  KEY_CHOICES,
  type Key,
  NAMED_KEYS,
  NONE,
  nameUnder,
  parseKeys,
  parseWhere,
  type Sheet,
  sheetsOf,
  type Where,
  type Window,
  type WorkloadKey,
} from "../sheet/index.ts";
export { type Aggregate, type AggregateOptions, Aggregation, aggregate, aggregateSheets } from "./aggregation.ts";
export { type DeviceFigures, type DeviceTotals, type Figures, goodputOf, heldMsOf, inTimeShareOf } from "./figures.ts";
export type { Row } from "./rows.ts";
export { type Step, seriesOf, stepKeyFor } from "./series.ts";

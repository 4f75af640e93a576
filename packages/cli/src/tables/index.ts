import { type Column, gridOf, textOf } from "@jobclock/projections/tables";
import { stringify } from "csv-stringify/sync";

/** CSV in which no cell starts a formula, also for a spreadsheet that splits cells at semicolons. */
export const csvTable = <R>(columns: Column<R>[], rows: Iterable<R>, hasTitles = true): string =>
  stringify(
    gridOf(columns, rows, (cell) => textOf(cell).replace(/;(?=[\s"]*[=+\-@])/g, ";'")).slice(hasTitles ? 0 : 1),
    { escape_formulas: true },
  );

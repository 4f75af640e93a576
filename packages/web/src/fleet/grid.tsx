import type { ComponentChildren } from "preact";

export interface Column<Item> {
  title: string;
  /** Absent for a figure. */
  kind?: "name" | "words" | "ledger";
  /** In place of the title, above the column. */
  head?: ComponentChildren;
  sorted?: "ascending" | "descending";
  cell(item: Item): ComponentChildren;
}

interface Props<Item> {
  columns: Column<Item>[];
  rows: Item[];
  keyOf(item: Item): string;
  total?: Item;
}

const BLANKS: unknown[] = ["-", undefined, false];

/** A table. On a narrow screen each row is a block in which every figure has its title, and blank ones are left out. */
export function Grid<Item>({ columns, rows, keyOf, total }: Props<Item>) {
  const cellsOf = (item: Item) =>
    columns.map(({ title, kind = "figure", cell }) => {
      const content = cell(item);
      const isBlank = BLANKS.includes(content);
      return (
        <td key={title} class={isBlank ? `${kind} blank` : kind} data-title={title}>
          {isBlank ? "–" : content}
        </td>
      );
    });
  return (
    <div class="scrolls">
      <table>
        <thead>
          <tr>
            {columns.map(({ title, kind = "figure", head = title, sorted }) => (
              <th key={title} class={kind} aria-sort={sorted}>
                {head}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((item) => (
            <tr key={keyOf(item)}>{cellsOf(item)}</tr>
          ))}
        </tbody>
        {total && (
          <tfoot>
            <tr>{cellsOf(total)}</tr>
          </tfoot>
        )}
      </table>
    </div>
  );
}

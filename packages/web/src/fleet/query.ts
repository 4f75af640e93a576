import { UserError } from "@jobclock/engine";
import { parseWhere } from "@jobclock/projections/aggregate";
import { LISTED_OFFSET_MAX, LISTED_ROWS_MAX, type ListingQuery, SORT_KEYS, SUBSETS } from "@jobclock/projections/fleet";
import { type Price, parsePrices } from "@jobclock/projections/report";
import { SEARCH_LENGTH_MAX } from "../limits.ts";
import type { Params } from "../shell/route.ts";

export const NO_CHOICE: Params = { show: undefined, q: undefined, where: undefined, page: undefined };

function attempt<Value>(parse: () => Value): { value?: Value; fault?: string } {
  try {
    return { value: parse() };
  } catch (error) {
    if (error instanceof UserError) return { fault: error.message };
    throw error;
  }
}

/** The table's part of the address. An order is written `waited` or `-waited`. What cannot be read is left out. */
export function choiceOf({ show, q, where, page, sort }: Params, defaultSort: string): ListingQuery {
  const order = SORT_KEYS.some((key) => key === sort?.replace(/^-/, "")) ? (sort as string) : defaultSort;
  const row = where ? attempt(() => parseWhere(where)).value : undefined;
  return {
    subset: SUBSETS.find((subset) => subset === show) ?? "all",
    search: q?.slice(0, SEARCH_LENGTH_MAX).trim() || undefined,
    where: row && [row],
    sort: order.replace(/^-/, "") as ListingQuery["sort"],
    descending: order.startsWith("-"),
    offset: Math.min(LISTED_OFFSET_MAX, Math.max(0, Math.floor(Number(page)) - 1 || 0) * LISTED_ROWS_MAX),
  };
}

/** Those that the reader typed, or else those that the report was written with. */
export function pricesOf(text: string | undefined, usual: Price[] | undefined): { prices?: Price[]; fault?: string } {
  const { value = usual, fault } = text?.trim() ? attempt(() => parsePrices([text])) : {};
  return { prices: value, fault };
}

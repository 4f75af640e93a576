// What the page shows of a fleet. A service answers with these, and a one-file report runs them in the browser.
export { LISTED_OFFSET_MAX, LISTED_ROWS_MAX } from "./limits.ts";
export { type Listed, type Listing, type ListingQuery, listingOf, SORT_KEYS, type SortKey } from "./listing.ts";
export { COST_KEYS, type CostKey, type Overview, type OverviewQuery, overviewOf } from "./overview.ts";
export { type Standing, standingOf, type Watched } from "./standing.ts";
export { SUBSETS, type Subset } from "./subsets.ts";
export { type Timeouts, type TimeoutsQuery, timeoutsOf } from "./timeouts.ts";

import { filtered, Newest, newestFirst, type Sheet, wordAt } from "../sheet/index.ts";
import type { Summary } from "../summary/index.ts";
import { filterTest, type ListQuery, type WorkloadFilter } from "./filter.ts";

/** No index answers these, so they are for `searchIn`. */
export const needsSheets = ({ search, where, workload }: WorkloadFilter): boolean =>
  Boolean(search?.trim() || where?.length || workload);

/** One page of a list, under any filter. */
export function searchIn(sheets: Iterable<Sheet>, query: ListQuery): Summary[] {
  const { after, limit, kind, name, queue, state, result, finding, sinceMs = -Infinity, untilMs = Infinity } = query;
  const matches = filterTest(query);
  const exact = [kind, queue, state === "open" ? undefined : state, result, finding].filter((tag) => tag !== undefined);
  // Tags hold these words too, which spares reading most of the summaries that `matches` would refuse.
  const search = [query.search, name, ...exact].join(" ");
  const needsSummary = exact.length > 0 || name !== undefined || state !== undefined;
  const newest = new Newest(limit);
  for (const sheet of filtered(sheets, { ...query, search })) {
    const createdAt = sheet.numbers("createdAtMs");
    for (let at = sheet.size - 1; at >= 0; at--) {
      const createdAtMs = createdAt[at] as number;
      if (sheet.skipped?.[at] || createdAtMs < sinceMs || createdAtMs >= untilMs || !newest.admits(createdAtMs))
        continue;
      if (after && createdAtMs >= after.createdAtMs) {
        if (newestFirst(after, { createdAtMs, uid: wordAt(sheet.words("uid"), at) }) >= 0) continue;
      }
      if (!needsSummary || matches(sheet.summaryAt(at))) newest.offer(sheet, at, createdAtMs);
    }
  }
  return newest.entries().map(({ sheet, workload }) => sheet.summaryAt(workload));
}

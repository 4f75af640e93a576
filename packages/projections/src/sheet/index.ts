// Summaries in columns, cut into the pieces that reports add up. Everything here is pure, and runs in a browser too.
export { ABSENT, NUMBER_COLUMNS, type NumberColumn, WORD_COLUMNS, type WordColumn } from "./columns.ts";
export * from "./filter.ts";
export * from "./keys.ts";
export { SHEET_WORKLOADS_MAX } from "./limits.ts";
export * from "./measures.ts";
export * from "./newest.ts";
export * from "./sheet.ts";
export * from "./window.ts";

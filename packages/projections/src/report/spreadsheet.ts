import { STATES } from "@jobclock/engine";
import type { Row } from "../aggregate/index.ts";
import type { Report } from "./report.ts";
import type { Column, Table } from "./tables.ts";
import { figuresToJson } from "./to-json.ts";

type Json = ReturnType<typeof figuresToJson>;

type Field = [title: string, cell: (json: Json) => number | null | undefined];

function csvFields({ prices, sloSeconds }: Report): Field[] {
  const uses = ["held", "used", "lost", "idle", "unknown"] as const;
  const money: Field[] = [
    ...uses.map((use): Field => [`money_${use}`, (json) => json.money?.[use]]),
    ["gpu_hours_unpriced", (json) => json.money?.unpricedGpuHours],
  ];
  const slo: Field[] = [
    ["slo_share", (json) => json.slo?.share],
    ["slo_in_time", (json) => json.slo?.inTime],
    ["slo_late", (json) => json.slo?.late],
    ["slo_undecided", (json) => json.slo?.undecided],
  ];
  return [
    ["workloads", (json) => json.workloads],
    ...STATES.map((state): Field => [`${state}_seconds`, (json) => json.seconds[state]]),
    ["wait_p50_seconds", (json) => json.waitSeconds.p50],
    ["wait_p95_seconds", (json) => json.waitSeconds.p95],
    ["gpu_hours_used", (json) => json.gpuHours.used],
    ["gpu_hours_idle", (json) => json.gpuHours.idle],
    ["gpu_hours_unknown", (json) => json.gpuHours.unknown],
    ["deadline_kills", (json) => json.deadlineKills],
    ["kills_spent_waiting", (json) => json.killsSpentWaiting],
    ["kills_pausable", (json) => json.killsPausable],
    ["gpu_hours_lost", (json) => json.gpuHours.lost],
    ["goodput", (json) => json.goodput],
    ["lost_work_seconds", (json) => json.lostWorkSeconds],
    ["failures", (json) => json.failures],
    ["retries", (json) => json.retries],
    ["preemptions", (json) => json.preemptions],
    ...(prices ? money : []),
    ...(sloSeconds === undefined ? [] : slo),
  ];
}

/** For spreadsheets: the same columns whatever the data, plain numbers, and no total that a sum would count twice. */
export function spreadsheetOf(report: Report): Table<{ keys: string[]; window: string; json: Json }> {
  const { by, rows, previous } = report;
  const linesOf = (window: string, some: Row[] = []) =>
    some.map((row) => ({ keys: row.keys, window, json: figuresToJson(row, report) }));
  const lines = [...linesOf("this", rows), ...linesOf("previous", previous?.rows)];
  const columns: Column<(typeof lines)[number]>[] = [
    ...by.map((title, at) => ({ title, cell: ({ keys }: (typeof lines)[number]) => keys[at] })),
    ...csvFields(report).map(([title, cell]) => ({ title, cell: ({ json }: { json: Json }) => cell(json) ?? "" })),
  ];
  if (previous) columns.push({ title: "window", cell: ({ window }) => window });
  return { columns, rows: lines };
}

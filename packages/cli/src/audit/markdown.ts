import { formatInstant, type Interval, type Ledger } from "@jobclock/engine";
import { adviceFor, verdictOf } from "@jobclock/projections";
import {
  CAUSE_COLUMNS,
  clockColumns,
  codesOf,
  fleetColumns,
  intervalColumns,
  lossColumns,
  quoteOf,
  SLOT_COLUMNS,
  tellingLossesOf,
} from "@jobclock/projections/audit-tables";
import { markdownTable, markdownText } from "@jobclock/projections/tables";
import { accelerators, headlineOf, titleOf } from "./text.ts";

const dated = (ms: number): string => `${formatInstant(ms).slice(0, 19).replace("T", " ")} UTC`;

const section = (title: string, body: string | number | false): string | undefined =>
  body ? `### ${title}\n\n${body}` : undefined;

/** A post-mortem that can be pasted as it is. */
export function detailMarkdown(ledger: Ledger): string {
  const { intervals, clocks, slots, findings, causes, createdAtMs, drawnToMs, outcome } = ledger;
  const losses = tellingLossesOf(ledger);
  const said = { title: "the cluster said", cell: (interval: Interval) => quoteOf(ledger, interval) };
  const from = { title: "from (UTC)", cell: ({ fromMs }: Interval) => dated(fromMs).slice(0, 19) };
  const what = { title: "what happened", cell: ({ message }: { message: string }) => message };
  const advice = adviceFor(ledger).map(
    ({ text, command }) => `- ${markdownText(text)}${command ? ` \`${command}\`` : ""}\n`,
  );
  const blocks = [
    `## ${markdownText(titleOf(ledger))}\n`,
    `**${markdownText(verdictOf(ledger))}**\n`,
    `Created ${dated(createdAtMs)}; ${outcome ? "ended" : "as of"} ${dated(drawnToMs)}. All times are in UTC.\n`,
    section("Why it waited", causes.length && markdownTable([...CAUSE_COLUMNS, what], causes)),
    section("Lost work", losses.length && markdownTable([...lossColumns(ledger), what], losses)),
    section(
      "GPU-seconds",
      accelerators(ledger)
        .map((line) => `- ${markdownText(line)}\n`)
        .join(""),
    ),
    section("Timeline", markdownTable([from, ...intervalColumns(ledger).slice(1), said], intervals)),
    section("Clocks", markdownTable(clockColumns(ledger), clocks)),
    section("Slots", slots.length && markdownTable(SLOT_COLUMNS, slots)),
    section("Findings", findings.map(({ code, message }) => `- \`${code}\`: ${markdownText(message)}\n`).join("")),
    section("What to do next", advice.join("")),
  ];
  return blocks.filter(Boolean).join("\n");
}

export const fleetMarkdown = (ledgers: Ledger[]): string =>
  `${headlineOf(ledgers)}\n\n${markdownTable([...fleetColumns(ledgers), { title: "findings", cell: codesOf }], ledgers)}`;

import { expect, test } from "vitest";
import { markdownTable, textTable } from "./index.ts";

const columns = [
  { title: "name", cell: ([name]) => name },
  { title: "count", align: "right", cell: ([, count]) => count },
];

test("text is aligned, and cannot steer a terminal", () => {
  const rows = [
    ["a\u001b[2J\nb", 5],
    ["c", 120],
  ];
  expect(textTable(columns, rows)).toBe("name     count\na\ufffd[2J b      5\nc          120\n");
});

test("Markdown shows markup as text, and keeps it within its cell", () => {
  expect(markdownTable(columns, [["<b>|[x](y)\n@all", 1]])).toBe(
    "| name | count |\n| --- | --: |\n| \\<b\\>\\|\\[x\\](y) @&#8288;all | 1 |\n",
  );
});

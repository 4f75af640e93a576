import { expect, test } from "vitest";
import { csvTable } from "./index.ts";

const columns = [
  { title: "name", cell: ([name]) => name },
  { title: "count", align: "right", cell: ([, count]) => count },
];

test.each(["=1+1", "+1", "-1", "@SUM(A1)", "\t=1", " =1", "\r=1", "＝1", "a;=1", 'a;"=1'])(
  "no cell made from %j starts a formula",
  (name) => {
    const cells = csvTable(columns, [[name, 1]]).split(/[,;\n]/);
    expect(cells.filter((cell) => /^[\s"]*[=+\-@＝]/.test(cell))).toEqual([]);
  },
);

test("CSV quotes what needs it, and leaves numbers and empty cells alone", () => {
  const rows = [
    ['a,"b"', 1.5],
    ["c", undefined],
  ];
  expect(csvTable(columns, rows)).toBe('name,count\n"a,""b""",1.5\nc,\n');
});

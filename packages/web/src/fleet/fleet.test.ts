import { overviewOf, standingOf } from "@jobclock/projections/fleet";
import { summaryOf } from "@jobclock/projections/summary";
import { expect, test } from "vitest";
import { fleetOf, ledger } from "../../../projections/src/testing/fleets.ts";
import { choiceOf, pricesOf } from "./query.ts";
import { tilesOf } from "./tiles.ts";

function tilesFor(ledgers, options = {}) {
  const overview = overviewOf(fleetOf(ledgers), { by: "kind" });
  return tilesOf(overview, standingOf(ledgers.map(summaryOf), {}), { isSighted: true, ...options });
}

const figuresFor = (...call) => tilesFor(...call).map(({ figure }) => figure);

test("none is said only of what is known", () => {
  const both = (state) => [
    ledger("open", [[state, 60]], { limit: 600, result: "open" }),
    ledger("killed", [[state, 99]], { limit: 60 }),
  ];
  expect(figuresFor(both("starting"))).toEqual(["0", "0", "0", "0%", "–", "0"]);
  expect(figuresFor(both("unknown"))).toEqual(Array(6).fill("unknown"));
  expect(figuresFor(both("starting"), { isSighted: false })).toEqual(["unknown", "unknown", "0", "0%", "–", "0"]);
});

test("money is shown only where all of the hours have a price", () => {
  const steps = [
    ["running", 3600, { lostTo: "preempted" }],
    ["running", 10_800],
  ];
  const ledgers = ["H100", "A100"].map((model) => ledger(model, steps, { gpus: 1, model }));
  const goodputAt = (text) => tilesFor(ledgers, pricesOf(text)).find(({ title }) => title === "Goodput");
  expect(goodputAt("H100=4,A100=2")).toMatchObject({ figure: "75%", note: "up to 2.00 GPU-hours ($6.00) lost" });
  expect(goodputAt("H100=4").note).toBe("up to 2.00 GPU-hours lost");
  expect(pricesOf("cheap").fault).toMatch(/no price/);
});

test("the table's choice is read from the address, and junk is left out", () => {
  expect(choiceOf({ show: "risk", sort: "idle", page: "3", where: "kind=Job", q: " a " }, "-waited")).toEqual({
    ...{ subset: "risk", sort: "idle", descending: false, offset: 50 },
    ...{ where: [["kind", "Job"]], search: "a" },
  });
  expect(choiceOf({ show: "constructor", sort: "-x", page: "-4", where: "day=1" }, "-waited")).toEqual({
    subset: "all",
    sort: "waited",
    descending: true,
    offset: 0,
  });
});

import { withPolicy } from "@jobclock/engine";
import { expect, test } from "vitest";
import { ledger } from "../../../projections/src/testing/fleets.ts";
import { consequenceOf } from "./consequence.ts";

const leadOf = (steps, options, timeoutSeconds) =>
  consequenceOf(withPolicy(ledger("train", steps, options), { timeoutSeconds })).lead;

test("only a workload's own object says that it has no timeout", () => {
  expect(leadOf([["running", 9]], {})).toBe("It has no timeout.");
  for (const options of [{ missing: ["workload"] }, { apiVersion: "example.test/v1", kind: "Sweep" }]) {
    expect(leadOf([["running", 9]], options)).toBe("Whether it has a timeout is not known.");
  }
});

test.each([
  ["blocked", 60, "A fair timeout of 1m would have spared it."],
  ["running", 30, "A fair timeout of 30s would have stopped it."],
  ["unknown", 30, "A fair timeout of 30s may or may not have stopped it."],
  ["running", 60, "A fair timeout of 1m would have changed nothing."],
])("killed after a minute %s, under a timeout of %i s", (state, timeoutSeconds, lead) => {
  expect(leadOf([[state, 99]], { limit: 60 }, timeoutSeconds)).toBe(lead);
});

test("a workload that ended with no known outcome has no time left to run", () => {
  expect(leadOf([["running", 9]], { outcome: undefined }, 60)).toMatch(/would have changed nothing/);
});

import { expect, test } from "vitest";
import { Refusal, Silence } from "../source/api.ts";
import { extentOf } from "./extent.ts";
import { describePolicy, policyOf } from "./policy.ts";
import { hrefOf, routeOf } from "./route.ts";
import { seesAll, sightOf } from "./sight.ts";

const linkTo = (states, more = {}) => ({
  outline: { live: true, clusters: states.map((state, index) => ({ name: `c${index}`, health: { state } })) },
  ...more,
});

test.each([
  [["healthy"], "live"],
  [["healthy", "unrecorded"], "live"],
  [["healthy", "blind"], "partial"],
  [["degraded"], "partial"],
  [["blind", "unrecorded"], "blind"],
  [["unrecorded"], "snapshot"],
  [[], "snapshot"],
])("clusters that are %j make the page %s", (states, sight) => {
  expect(sightOf(linkTo(states))).toBe(sight);
});

test("no cluster is in sight through a service that does not answer", () => {
  const links = [new Silence(), new Refusal(503, "")].map((error) => linkTo(["healthy"], { error }));
  expect(links.map(sightOf)).toEqual(["lost", "refused"]);
  expect(links.map((link) => seesAll(link))).toEqual([false, false]);
});

test("a blind cluster casts no doubt on another that is chosen alone", () => {
  const link = linkTo(["healthy", "blind"]);
  expect([undefined, "c0", "c1"].map((cluster) => seesAll(link, cluster))).toEqual([false, true, false]);
});

test("a period counts back from the newest time, and never leaves a report's window", () => {
  const atMs = 9_000_000;
  expect(extentOf({ last: "1h" }, { atMs })).toEqual({ sinceMs: 5_400_000 });
  expect(extentOf({ last: "soon", since: "junk", namespace: "" }, { atMs })).toEqual({});
  const report = { sinceMs: 6_000_000, untilMs: 7_000_000 };
  expect(extentOf({ last: "1d", until: "2026-01-01" }, { atMs, report })).toEqual(report);
  expect(extentOf({ last: "1m" }, { atMs, report })).toEqual({ ...report, sinceMs: 6_940_000 });
});

test("any text survives the address", () => {
  const route = { view: "fleet", params: { q: "a&b=c #?/ é", where: "owner=CronJob etl/nightly" } };
  expect(routeOf(hrefOf(route))).toEqual(route);
});

test("a timeout of 0 changes nothing, and a grace of 0 does", () => {
  const policy = policyOf({ timeout: "0", grace: "0", chargeGrace: "true" }, { timeoutSeconds: 60 });
  expect(describePolicy(policy)).toBe("a fair timeout of 1m, a grace of 0s, the grace charged");
  expect(describePolicy(policyOf({}, {}))).toBe("");
});

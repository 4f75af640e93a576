import { readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { expect, test } from "vitest";
import { CONTEXT_KINDS, KINDS } from "../../packages/engine/src/index.ts";
import { run, tool } from "./support/index.ts";
import { CHART, helm } from "./support/service.ts";

const EVERYTHING = {
  pause: { enabled: true, namespaces: ["ml"], max: "2h" },
  enforce: { enabled: true, inherited: true },
  notify: { secretName: "slack", labels: ["team"], pageUrl: "https://jobclock.example.com/" },
  metrics: { labels: ["namespace", "label:team"] },
  tls: { secretName: "tls" },
  monitoring: { serviceMonitor: true, prometheusRule: true, dashboard: true, labels: { release: "prometheus" } },
};

const KAFKA = { log: "kafka://kafka:9092/jobclock", secretName: "kafka" };

test("helm lint passes, with the defaults, with everything on, and on Kafka", async () => {
  for (const values of [{}, EVERYTHING, { kafka: KAFKA }, { kafka: { ...KAFKA, recordOnly: true } }]) {
    expect(await helm(["lint", "--strict", CHART], { values })).toContain("0 chart(s) failed");
  }
});

test("values that would mislead are refused", async () => {
  for (const [values, cause] of [
    [{ enforce: { enable: true } }, "enable"],
    [{ namespace: ["ml"] }, "namespace"],
    [{ grace: "5 minutes" }, "grace"],
    [{ namespaces: ["ml"], enforce: { enabled: true, namespaces: ["web"] } }, "not among the recorded"],
  ]) {
    await expect(helm(["template", CHART], { values })).rejects.toThrow(cause);
  }
});

test("the chart lets the service read every kind that the engine knows, and pause or stop those that it can", () => {
  const [read, readClusterWide, pause, stop] = readFileSync(join(CHART, "files/kinds.yaml"), "utf8")
    .split(/^(?:readClusterWide|pause|stop):$/m)
    .map((part) =>
      [...part.matchAll(/^ {2}"?([\w.-]*)"?: \[(.*)\]$/gm)]
        .flatMap(([, group, plurals]) => plurals.split(", ").map((plural) => `${group}/${plural}`))
        .sort(),
    );
  const namesOf = (kinds) => kinds.map(({ group, plural }) => `${group}/${plural}`).sort();
  const namespaced = [...KINDS, ...CONTEXT_KINDS.filter(({ clusterScoped }) => !clusterScoped)];
  expect(read).toEqual([...new Set(["/events", "/pods", ...namesOf(namespaced)])].sort());
  expect(readClusterWide).toEqual(namesOf(CONTEXT_KINDS.filter(({ clusterScoped }) => clusterScoped)));
  const isRaisable = ({ controls }) => Object.values(controls?.deadlines ?? {}).some(({ path }) => path);
  expect(pause).toEqual(namesOf(KINDS.filter(isRaisable)));
  expect(stop).toEqual(namesOf(KINDS.filter(({ controls }) => controls?.stop?.path)));
});

test("each feature gets its arguments, and the right to write only where it is on", async () => {
  const everything = await helm(["template", CHART], { values: EVERYTHING });
  const args =
    "--pause-deadlines --max-pause=2h --pause-namespace=ml --enforce-inherited --notify-url-file=/notify/url";
  for (const arg of [...args.split(" "), "--metrics-label=namespace,label:team"]) expect(everything).toContain(arg);
  expect(everything).toMatch(/kind: Role\n(?:.+\n)+? {2}name: \S+:pause\n {2}namespace: ml\n/);
  const dry = await helm(["template", CHART], { values: { pause: { dryRun: true }, events: { enabled: false } } });
  expect(dry).toContain("--pause-dry-run");
  expect(dry).not.toContain("- patch");
});

test("the chart has the package's version", () => {
  const { version } = JSON.parse(readFileSync(new URL("../../package.json", import.meta.url), "utf8"));
  expect(readFileSync(join(CHART, "Chart.yaml"), "utf8")).toContain(`appVersion: ${version}\n`);
});

test("promtool accepts the alert rules, and they fire when they should", async () => {
  const promtool = await tool("promtool");
  const cases = fileURLToPath(new URL("alerts.promtool.yaml", import.meta.url));
  expect(await run(promtool, ["check", "rules", join(CHART, "files/alerts.yaml")])).toMatchObject({ status: 0 });
  expect(await run(promtool, ["test", "rules", cases])).toMatchObject({ status: 0, stderr: "" });
});

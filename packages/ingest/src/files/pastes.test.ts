import { readFileSync } from "node:fs";
import { UserError } from "@jobclock/engine";
import * as fc from "fast-check";
import { load as parse, dump as stringify } from "js-yaml";
import { describe, expect, test } from "vitest";
import { fixture, ledgersOf, read } from "./testing/index.ts";

const paste = (name) => readFileSync(new URL(`../../../../fixtures/pastes/${name}.txt`, import.meta.url), "utf8");
const STUCK = paste("describe-secret-missing");
const RAN = paste("describe-blocked-then-runs");
const EVENTS = paste("events-blocked-then-runs");
const SNAPSHOT = fixture("snapshot.yaml");
const { items } = parse(SNAPSHOT);
const AT = { printedAtMs: Date.UTC(2027, 0, 1) };
const eachLine = (text, change) => text.split("\n").map(change).join("\n");
const objectsOf = async (content, options) => (await read(content, options)).records.map(({ object }) => object);

describe.each([
  ["describe", STUCK],
  ["a table of Events", EVENTS],
  ["YAML", SNAPSHOT],
  ["JSON", `${JSON.stringify({ kind: "List", items }, null, 2)}\n`],
])("%s", (_, text) => {
  test.each(
    Object.entries({
      "a fence": () => `\`\`\`yaml\n${text}\`\`\`\n`,
      "a fence that closes on its last line": () => `\`\`\`\n${text.trimEnd()}\`\`\`\n`,
      "a ticket": () =>
        `### What happened?\nNote: it hangs.\n\n<details>\n\n~~~\n${text}~~~\n</details>\n\nAny idea?\n`,
      "Jira's markup": () => `It hangs:\n{code:yaml}\n${text}{code}\n`,
      "prose alone": () => `Here is what I get:\n\n${text}\nThanks!\n`,
      prompts: () =>
        `[me@box ~]$ kubectl get pods\nNAME   READY\na      0/1\n[me@box ~]$ kubectl get all\n${text}[me@box ~]$\n`,
      "a web page's spaces": () => text.replaceAll("  ", "\u00a0 "),
      "an indent": () => `1. Run it:\n\n${eachLine(text, (line) => `    ${line}`)}\n`,
      "a quotation": () => eachLine(`\`\`\`\n${text}\`\`\``, (line) => `> ${line}`),
      "CRLF and colours": () => `\`\`\`\n${eachLine(text, (line) => `\x1b[37m${line}\x1b[0m\r`)}`,
      "a broken chart beside it": () => `\`\`\`\nkind: Job\nmetadata: {{ x }\n\`\`\`\n\`\`\`\n${text}\`\`\`\n`,
    }),
  )("is read through %s", async (_, wrap) => {
    const clean = await objectsOf(text, AT);
    expect(clean.length).toBeGreaterThan(4);
    expect(await objectsOf(wrap(), AT)).toEqual(clean);
  });
});

test("damage inside a fence is told with its line in the file", async () => {
  const text = "It hangs\n```\napiVersion: v1\nkind: Pod\nstatus: {}\nstatus: {}\n```\n";
  await expect(read(text)).rejects.toThrow(/input:6: not valid YAML/);
});

describe("kubectl describe", () => {
  test("dates the ages of Events by the pod's start", async () => {
    const [ledger, ...others] = await ledgersOf(STUCK);
    expect(others).toEqual([]);
    expect(ledger).toMatchObject({
      uid: "42a957a5-1384-4a32-bcc9-ceed359b7ebb",
      state: "stuck",
      totalsMs: { stuck: 35_000 },
    });
  });

  test("gives the totals of the dump, in any time zone", async () => {
    const [[described], [dumped]] = [await ledgersOf(RAN), await ledgersOf(SNAPSHOT)];
    expect(described.outcome.result).toBe("succeeded");
    for (const state of ["blocked", "running"])
      expect(Math.abs(described.totalsMs[state] - dumped.totalsMs[state])).toBeLessThanOrEqual(1000);
  });

  test("keeps no command, and a termination message cannot pass for more of the paste", async () => {
    const text = RAN.replace(/( +)Reason: +Completed\n/, "$&$1Message: hunter2\n```\nName: x\nNamespace: y\n");
    expect(text).not.toBe(RAN);
    const objects = await objectsOf(text);
    expect(objects).toEqual(await objectsOf(RAN));
    expect(JSON.stringify(objects)).not.toMatch(/hunter2|sleep/);
  });

  test("a pod that is described in another file is dated by its Job's Event", async () => {
    const [job, pod] = STUCK.split(/\n(?=Name:)/);
    const pending =
      `${pod.slice(0, pod.indexOf("  Normal   Scheduled"))}  Warning  FailedScheduling  9s (x2 over 50s)  default-scheduler  0/1 nodes are available: 1 Insufficient cpu.\n`
        .replace(/^Node: .*\nStart Time.*/m, "Node: <none>")
        .replace(/PodScheduled +True/, "PodScheduled False");
    const [ledger] = await ledgersOf({ "a.txt": pending, "b.txt": job });
    expect(ledger).toMatchObject({ state: "blocked", totalsMs: { blocked: 50_000 } });
  });

  test("an old pod's recent Event is not put at the pod's start", async () => {
    const pod = RAN.split(/\n(?=Name:)/)[1].replace(
      /( {2}-+ .*\n)[\s\S]*/,
      "$1  Normal  Killing  5s  kubelet  Stopping container main\n",
    );
    const { records, warnings } = await read(pod, { allowsPlaceholderDate: true });
    expect(records.map(({ object }) => object.kind)).toEqual(["Pod"]);
    expect(warnings).toEqual([expect.stringMatching(/nothing dates the ages .* left out/)]);
  });

  test("an operator's kind is read by its allow-list", async () => {
    const condition = (time, type) => `    Last Transition Time:  ${time}\n    Status:  True\n    Type:  ${type}\n`;
    const text = `Name:  mnist\nNamespace:  ml\nLabels:  <none>\nAPI Version:  kubeflow.org/v1\nKind:  PyTorchJob
Metadata:\n  Creation Timestamp:  2026-01-01T00:00:00Z\n  UID:  u1\nStatus:\n  Conditions:
${condition("2026-01-01T00:00:00Z", "Created")}${condition("2026-01-01T00:05:00Z", "Succeeded")}Events:  <none>\n`;
    const [ledger] = await ledgersOf(text);
    expect(ledger).toMatchObject({
      uid: "u1",
      outcome: { result: "succeeded" },
      endedAtMs: Date.UTC(2026, 0, 1, 0, 5),
    });
  });

  test("a Node is read", async () => {
    const text =
      "Name:  gpu-1\nRoles:  <none>\nLabels:  a=b\n         c=d\nUnschedulable:  true\nAllocatable:\n  nvidia.com/gpu:  8\n";
    expect(await objectsOf(text)).toMatchObject([
      {
        kind: "Node",
        metadata: { labels: { a: "b", c: "d" } },
        spec: { unschedulable: true },
        status: { allocatable: { "nvidia.com/gpu": "8" } },
      },
    ]);
  });

  test("adds nothing to a dump of the same objects", async () => {
    const { metadata } = items.find(({ kind }) => kind === "Job");
    expect(RAN).toContain(metadata.uid);
    expect(await ledgersOf({ "a.txt": RAN, "b.yaml": SNAPSHOT })).toEqual(await ledgersOf(SNAPSHOT));
  });
});

describe("tables of Events", () => {
  const MESSAGE = "0/2 nodes are available: 2 Insufficient cpu.";
  test.each(
    Object.entries({
      "get events": `LAST SEEN   TYPE      REASON             OBJECT    MESSAGE\n2m5s        Warning   FailedScheduling   pod/p-0   ${MESSAGE}`,
      "-A, without its alignment": `NAMESPACE LAST SEEN TYPE REASON OBJECT MESSAGE\nml 2m5s Warning FailedScheduling pod/p-0 ${MESSAGE}`,
      "-o wide": `LAST SEEN  TYPE  REASON  OBJECT  SUBOBJECT  SOURCE  MESSAGE  FIRST SEEN  COUNT  NAME\n2m5s  Warning  FailedScheduling  pod/p-0    default-scheduler  ${MESSAGE}  9m  3  p-0.1557e0a42f7ead47`,
      "kubectl events": `LAST SEEN  TYPE  REASON  OBJECT  MESSAGE\n2m5s (x3 over 9m)  Warning  FailedScheduling  Pod/p-0  ${MESSAGE}`,
      "kubectl 1.10": `LAST SEEN  FIRST SEEN  COUNT  NAME  KIND  SUBOBJECT  TYPE  REASON  SOURCE  MESSAGE\n125s  9m  3  p-0.1557e0a42f7ead47  Pod    Warning  FailedScheduling  default-scheduler  ${MESSAGE}`,
      "describe, with no source": `$ kubectl -n ml describe pod p-0\nEvents:\n  Type  Reason  Age  From  Message\n  Warning  FailedScheduling  2m5s    ${MESSAGE}`,
      "describe of 1.5": `$ kubectl describe po/p-0\nEvents:\n  FirstSeen\tLastSeen\tCount\tFrom\t\tSubObjectPath\tType\tReason\tMessage\n  9m\t125s\t3\t{default-scheduler }\t\tWarning\tFailedScheduling\t${MESSAGE}`,
    }),
  )("%s", async (_, text) => {
    expect(await objectsOf(text, AT)).toMatchObject([
      {
        involvedObject: { kind: "Pod", name: "p-0" },
        reason: "FailedScheduling",
        message: MESSAGE,
        lastTimestamp: "2026-12-31T23:57:55Z",
      },
    ]);
  });

  test("alone, they give durations from a placeholder date, and only where that is allowed", async () => {
    const { records, warnings } = await read(EVENTS, { allowsPlaceholderDate: true });
    expect(warnings).toEqual([expect.stringContaining("placeholder 2010-01-01T00:00:00Z")]);
    expect(records.length).toBeGreaterThan(4);
    expect((await read(EVENTS)).records).toEqual([]);
  });

  test.each([
    ["81s", "blocked"],
    ["50m", "unknown"],
  ])("a pod that was last rejected %s ago is %s", async (age, state) => {
    const text = EVENTS.split("\n").slice(0, 3).join("\n").replaceAll("81s", age);
    const [ledger] = await ledgersOf(text, AT);
    expect(ledger.state).toBe(state);
  });

  test("beside the YAML of their objects, they take their UIDs and dates", async () => {
    const objects = stringify({ kind: "List", items: items.filter(({ kind }) => kind !== "Event") });
    const [[ledger], [dumped]] = [await ledgersOf({ "a.txt": EVENTS, "b.yaml": objects }), await ledgersOf(SNAPSHOT)];
    expect(ledger.uid).toBe(dumped.uid);
    expect(Math.abs(ledger.totalsMs.blocked - dumped.totalsMs.blocked)).toBeLessThanOrEqual(1000);
  });

  test("a watch of them is left out, since its ages count from many moments", async () => {
    const { records, warnings } = await read(`$ kubectl get events -w\n${EVENTS}`, AT);
    expect(records).toEqual([]);
    expect(warnings[0]).toMatch(/input:2: left out: the ages in a watch/);
  });
});

test("a paste that has lost or gained any lines gives records or a message, and never a crash", async () => {
  const lines = `${RAN}\n${EVENTS}\n${STUCK}`.split("\n");
  const edits = fc.array(
    fc.tuple(fc.nat(lines.length), fc.nat(30), fc.constantFrom("```", "", "...", ":", "{", ...lines)),
  );
  const property = fc.property(edits, async (changes) => {
    const text = changes.reduce((all, [at, drop, put]) => all.toSpliced(at, drop, put), lines).join("\n");
    await ledgersOf(text).catch((error) => expect(error, error.stack).toBeInstanceOf(UserError));
  });
  await fc.assert(property, { seed: 13, numRuns: 150 });
});

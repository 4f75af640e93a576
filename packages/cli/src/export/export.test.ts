import { readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { runJobclock } from "../../../../test/system/support/processes.ts";
import { recordsIn } from "../../../log/src/testing/records.ts";
import {
  gap,
  INCIDENTS,
  incident,
  ledgersIn,
  ledgersOf,
  newLog,
  outputOf,
  recordsFrom,
  temporaryFolder,
  tick,
  watchOf,
  write,
} from "../../../store/src/testing/logs.ts";
import { importFiles } from "../import/index.ts";
import { replay } from "../replay/index.ts";
import { withFoldedLog } from "../with-log.ts";
import { exportWorkload } from "./index.ts";

async function exported(log, options) {
  const output = join(temporaryFolder(), "ticket.jsonl");
  await outputOf(() => exportWorkload({ log: log.location, output, ...options }));
  expect(statSync(output).mode & 0o77).toBe(0);
  return { text: readFileSync(output, "utf8"), ledgers: await ledgersOf(await recordsFrom(output)) };
}

const story = ({ intervals, findings, outcome, clocks, accelerators }) => ({
  intervals: intervals.map(({ state, reason, fromMs, toMs }) => [state, reason, fromMs, toMs]),
  findings: findings.map(({ code }) => code),
  outcome: outcome?.reason,
  charged: clocks.map(({ chargedSeconds }) => chargedSeconds),
  accelerators: accelerators.length,
});

test.each(INCIDENTS)("an export from %s has the log's ledger, and anonymized the same story", async (name) => {
  const [log, records] = [newLog(), await incident(name)];
  const startMs = records[0].atMs;
  await write(log, [
    ...records,
    gap(startMs + 2_000, startMs + 4_000),
    tick(startMs - 9_000, records.at(-1).atMs + 9_000),
  ]);
  for (const [uid, ledger] of Object.entries(await ledgersIn(log))) {
    expect((await exported(log, { workload: uid })).ledgers[uid]).toEqual(ledger);
    const { text, ledgers } = await exported(log, { workload: uid, anonymize: true });
    expect(story(ledgers[uid])).toEqual(story(ledger));
    expect(text).not.toMatch(/\b(train|llm|nccl|tenant|urgent|shards|ring|tune|waves|busybox|lab)\b/);
  }
});

test("a name that several namespaces use is not guessed at", async () => {
  const log = newLog();
  await write(log, await incident("crash-loop"), await incident("same-name-again"));
  await expect(exported(log, { workload: "train" })).rejects.toThrow("crash-loop/train");
  await expect(exported(log, { workload: "trian" })).rejects.toThrow('no workload "trian"');
  const { text, ledgers } = await exported(log, { workload: "train", namespace: "same-name-again" });
  expect([Object.keys(ledgers).length, text.includes("crash-loop")]).toEqual([2, false]);
});

test("a secret in a pod's environment, arguments, annotations and termination message is found nowhere", async () => {
  const secret = "planted-s3cr3t";
  const planted = readFileSync(watchOf("crash-loop"), "utf8").replace(/^.+$/gm, (line) =>
    JSON.stringify(JSON.parse(line), (key, value) => {
      if (key === "containers")
        return value.map((one) => ({ ...one, env: [{ name: "A", value: secret }], args: [secret], command: [secret] }));
      if (key === "metadata")
        return {
          ...value,
          annotations: {
            ...value.annotations,
            token: secret,
            "kubectl.kubernetes.io/last-applied-configuration": secret,
          },
        };
      return key === "terminated" ? { ...value, message: secret } : value;
    }),
  );
  for (const place of ['"value":"', '"args":["', '"token":"', '"message":"']) expect(planted).toContain(place + secret);
  const [folder, fileLog] = [temporaryFolder(), newLog()];
  const [input, html, log] = [join(folder, "in.jsonl"), join(folder, "out.html"), fileLog.location];
  writeFileSync(input, planted);

  const found = [await outputOf(() => importFiles([input], { log }))];
  for (const format of ["text", "json", "csv", "markdown"])
    found.push(await outputOf(() => replay({ log, [format]: true })));
  expect((await runJobclock(["replay", "--log", log, "--html", html])).status).toBe(0);
  const files = readdirSync(log, { recursive: true })
    .map((name) => join(log, name))
    .filter((path) => statSync(path).isFile());
  const everything = JSON.stringify([
    ...found,
    ...[html, ...files].map((path) => readFileSync(path, "latin1")),
    // The files are compressed, so also what they hold.
    await recordsIn(fileLog),
    await withFoldedLog(log, (folded) => [...folded.workloads()]),
    await exported(fileLog, { workload: "train" }),
  ]);
  expect(everything).toContain("BackoffLimitExceeded");
  expect(everything).not.toContain(secret);
});

// The built `jobclock serve` as a whole process.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";
import { CLI, report } from "../../support/script.js";

export * from "../../support/script.js";

export async function until(ask, what, timeoutMs = 600_000) {
  for (const deadline = Date.now() + timeoutMs; !(await ask()); await sleep(50)) {
    if (Date.now() > deadline) throw new Error(`gave up waiting for ${what}`);
  }
}

function kubeconfigFor({ url: server }, folder) {
  const path = join(folder, "kubeconfig");
  const contexts = [{ name: "mock", context: { cluster: "mock" } }];
  const config = { "current-context": "mock", clusters: [{ name: "mock", cluster: { server } }], contexts };
  writeFileSync(path, JSON.stringify(config));
  return path;
}

/** Serves the log in `folder`, and records the mock cluster if there is one. Resolves when it is ready. */
export async function startService(folder, cluster, more = []) {
  const source = cluster ? `--kubeconfig=${kubeconfigFor(cluster, folder)}` : "--no-watch";
  const args = [...process.execArgv, CLI, "serve", `--log=${join(folder, "log")}`, "--listen=127.0.0.1:0", source];
  const startedAtMs = performance.now();
  const child = spawn(process.execPath, [...args, ...more], { stdio: ["ignore", "inherit", "pipe"] });
  const [exited, kill] = [once(child, "exit"), () => child.kill("SIGKILL")];
  process.prependListener("exit", kill);
  let [url, isStopping] = [undefined, false];
  exited.then(() => {
    process.off("exit", kill);
    if (!isStopping) throw new Error("the service ended by itself");
  });
  createInterface(child.stderr).on("line", (line) => {
    if (line.includes('"listening"')) url = JSON.parse(line).url;
    else if (!/"level":"(info|warn)"/.test(line)) console.error(line);
  });
  await until(async () => url && (await fetch(`${url}/readyz`)).ok, "the service to be ready");

  const json = async (path) => (await fetch(url + path)).json();
  return {
    url,
    json,
    readySeconds: (performance.now() - startedAtMs) / 1000,
    async metric(name) {
      const metrics = await (await fetch(`${url}/metrics`)).text();
      return Number(new RegExp(`^${name}(?:{.*})? (.+)$`, "m").exec(metrics)?.[1] ?? 0);
    },
    /** Off Linux, the present size stands in for the peak. */
    peakMegabytes() {
      if (process.platform !== "linux") return execFileSync("ps", ["-o", "rss=", "-p", String(child.pid)]) / 1000;
      return /VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${child.pid}/status`, "utf8"))[1] * 0.001024;
    },
    async *rows(query = "") {
      for (let cursor = ""; cursor !== undefined;) {
        const { rows, next } = await json(`/api/workloads?limit=5000&${query}${cursor}`);
        yield* rows;
        cursor = next && `&cursor=${next}`;
      }
    },
    stop(signal = "SIGTERM") {
      isStopping = true;
      child.kill(signal);
      return exited;
    },
  };
}

/** Compares a finished row with what was played. Time may be unknown, but what is claimed must be so. */
export function judge(job, row) {
  const { create, run, finish } = job.seconds;
  if (row?.outcome?.result !== "succeeded" || row.createdAtMs !== create * 1000 || row.endedAtMs !== finish * 1000) {
    return "wrong";
  }
  const truth = { blocked: [create, run], running: [run, finish], unknown: [create, finish] };
  let atMs = row.createdAtMs;
  for (const [state, seconds] of row.spans) {
    const [from, to] = truth[state] ?? [];
    const toMs = Math.round(atMs + seconds * 1000);
    if (!(atMs >= from * 1000 && toMs <= to * 1000)) return "wrong";
    atMs = toMs;
  }
  if (atMs !== row.endedAtMs) return "wrong";
  return row.spans.some(([state]) => state === "unknown") ? "partlyUnknown" : "exact";
}

/** Judges every Job, prints the counts, and fails the script if one is wrong. */
export async function checkLedgers(service, jobs) {
  const rows = new Map();
  for await (const row of service.rows()) rows.set(row.uid, row);
  const counts = { exact: 0, partlyUnknown: 0, wrong: Math.max(0, rows.size - jobs.length) };
  for (const job of jobs) {
    const verdict = judge(job, rows.get(job.uid));
    if (++counts[verdict] <= 3 && verdict === "wrong") console.error(job.seconds, JSON.stringify(rows.get(job.uid)));
  }
  report("  ledgers: exact, partly unknown, wrong", Object.values(counts).join(", "), "none wrong");
  if (counts.wrong) process.exitCode = 1;
}

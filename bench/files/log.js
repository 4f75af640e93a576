// A large log on files: its import, its size, and what reads it. Installs DuckDB from npm, into a temporary folder.
//
//   [--copies 5400] [--seed 0]
import { execFileSync } from "node:child_process";
import { rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { corpusWorkloads, writeCorpus } from "../../test/support/corpus.js";
import { compare, demand, demandCorpusLedgers, jobclock, peer, race, show, timed } from "../support/race.js";
import { bytesIn, numbersFromArguments, report, temporaryFolder } from "../support/script.js";

const corpus = numbersFromArguments({ copies: 5400, seed: 0 });
const folder = temporaryFolder();
const [path, log] = [join(folder, "watch.jsonl"), join(folder, "log")];
await writeCorpus(path, corpus);
execFileSync("npm", ["install", "--silent", "--prefix", folder, "@duckdb/node-api"], { stdio: "inherit" });
const expected = [...corpusWorkloads(corpus)];

show("import", timed(jobclock("import", path, "--log", log)));
const [logBytes, cacheBytes] = [bytesIn(log), bytesIn(join(log, "cache"))];
report("  the log's share of the raw size", `1/${Math.floor(statSync(path).size / logBytes)}`, "1/30");
report(
  "  bytes for each workload: log, cache",
  [logBytes, cacheBytes].map((bytes) => Math.round(bytes / expected.length)).join(", "),
);

const reporting = (round) => jobclock("report", "--log", log, "--json", "--timeout", `${61 + round}s`);
const [ours, duckdb] = race([reporting, peer("duckdb", path, folder)], 5);
const { total } = JSON.parse(ours.stdout);
const blocked = expected.reduce((sum, { seconds }) => sum + (seconds.blocked ?? 0), 0);
// It also counts the pods that have no owner. The ledgers are checked one by one below.
demand(
  total.workloads >= expected.length && Math.abs(total.seconds.blocked / blocked - 1) < 0.02,
  JSON.stringify(total),
);
demand(Number(duckdb.stdout) > blocked / 2, `DuckDB says ${duckdb.stdout}`);
show("report --log, under a new policy", ours);
compare("one figure in DuckDB", duckdb, ours, "2");

const replayed = timed(jobclock("replay", "--json", "--log", log));
demandCorpusLedgers(corpus, replayed);
show("replay --json", replayed);
show(
  "export of one workload",
  timed(jobclock("export", "--log", log, "--workload", expected[expected.length >> 1].uid)),
);

const checked = timed(jobclock("log", "verify", "--log", log));
demand(checked.stdout.includes("equals the checkpoint"), checked.stdout);
show("log verify, with a checkpoint to compare", checked);
rmSync(join(log, "cache"), { recursive: true });
const [folded] = race([jobclock("log", "verify", "--log", log)]);
show("log verify, with no cache", folded);
report("  records/s", Math.round(/(\d+) records/.exec(folded.stdout)[1] / folded.seconds), "150000");

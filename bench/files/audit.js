// `audit` of a large watch log, and of one incident. jq must be on PATH.
//
//   [--copies 5400] [--seed 0]
import { statSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { writeCorpus } from "../../test/support/corpus.js";
import { compare, demand, demandCorpusLedgers, jobclock, node, peer, race, show, timed } from "../support/race.js";
import { numbersFromArguments, report, temporaryFolder } from "../support/script.js";

const corpus = numbersFromArguments({ copies: 5400, seed: 0 });
const folder = temporaryFolder();
const path = join(folder, "watch.jsonl");
await writeCorpus(path, corpus);

const [ours, parsing] = race([jobclock("audit", "--json", path), peer("parse-only", path)]);
demandCorpusLedgers(corpus, ours);
report("a watch log", `${(statSync(path).size / 1e9).toFixed(2)} GB, ${parsing.stdout.trim()} records`);
show("audit --json", ours, "under 500 MB");
compare("parsing alone", parsing, ours, "1.5, and the goal is 2");
compare(
  "jq picking three fields",
  timed(["jq", "-c", "[.time, .object.metadata.uid, .object.status.phase]", path]),
  ours,
);
show("audit --html", timed(jobclock("audit", path, "--html", join(folder, "page.html"))));

const incident = fileURLToPath(new URL("../../fixtures/incidents/gpus-held-by-tenant/watch.jsonl", import.meta.url));
const [one, nothing] = race([jobclock("audit", incident), node("-e", "0")], 21);
demand(one.stdout.includes("Killed by activeDeadlineSeconds"), one.stdout);
show("audit of one incident", one);
report("  in times the time of node -e 0", (one.seconds / nothing.seconds).toFixed(2), "at most 2.5");

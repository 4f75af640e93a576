// One writer and one engine on Kafka. KAFKA_BROKER names a broker as HOST:PORT, on which this leaves its topics.
//
//   [--copies 5400] [--seed 0] [--partitions 12]

import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { writeCorpus } from "../../test/support/corpus.js";
import { demand, demandCorpusLedgers, jobclock, show, timed } from "../support/race.js";
import * as bench from "./support/service.js";

const { partitions, ...corpus } = bench.numbersFromArguments({ copies: 5400, seed: 0, partitions: 12 });
if (!process.env.KAFKA_BROKER) throw new Error("set KAFKA_BROKER to HOST:PORT");
const log = `kafka://${process.env.KAFKA_BROKER}/jobclock-bench-${Date.now()}?partitions=${partitions}`;
const folder = bench.temporaryFolder();
process.env.XDG_CACHE_HOME = join(folder, "cache");
await writeCorpus(join(folder, "watch.jsonl"), corpus);

const imported = timed(jobclock("import", join(folder, "watch.jsonl"), "--log", log));
const records = Number(/(\d+) records/.exec(imported.stdout)[1]);
show("import into Kafka", imported);
const replayed = timed(jobclock("replay", "--json", "--log", log));
demandCorpusLedgers(corpus, replayed);
show("replay --json from Kafka", replayed);
const again = timed(jobclock("replay", "--json", "--log", log));
demand(again.stdout === replayed.stdout, "the cache changed a ledger");
show("  again, from its cache", again);
show("report from Kafka, with that cache", timed(jobclock("report", "--json", "--log", log)));

for (const what of ["one engine, from the first record", "a new replica, from the saved state"]) {
  const service = await bench.startService(folder, undefined, [`--log=${log}`]);
  let workloads = 0;
  for await (const _ of service.rows()) workloads++;
  demand(workloads === JSON.parse(replayed.stdout).workloads.length, `${workloads} workloads`);
  show(`${what}: ready after`, { seconds: service.readySeconds, megabytes: service.peakMegabytes() });
  if (what.startsWith("one")) bench.report("  records/s", Math.round(records / service.readySeconds));
  // Until its last finished workloads have left its memory.
  await sleep(12_000);
  await service.stop();
}

// `audit` of a large watch log, and of one that is ten times as long. Needs 12 GB of temporary space.
//
//   [--copies 5400] [--seed 0]
import { join } from "node:path";
import { writeCorpus } from "../../test/support/corpus.js";
import { demandCorpusLedgers, jobclock, show, timed } from "../support/race.js";
import { numbersFromArguments, report, temporaryFolder } from "../support/script.js";

const usual = numbersFromArguments({ copies: 5400, seed: 0 });
const folder = temporaryFolder();
const corpora = [usual, { ...usual, copies: 10 * usual.copies }];
const pathOf = ({ copies }) => join(folder, `${copies}.jsonl`);
for (const corpus of corpora) await writeCorpus(pathOf(corpus), corpus);

const rounds = Array.from({ length: 3 }, () =>
  corpora.map((corpus) => {
    const { stdout, ...run } = timed(jobclock("audit", "--json", pathOf(corpus)));
    demandCorpusLedgers(corpus, { stdout });
    return run;
  }),
);
for (const [once, tenfold] of rounds) {
  show("audit --json", once);
  show("  of ten times as much", tenfold, "under 1000 MB");
  report("  in times the time", (tenfold.seconds / once.seconds).toFixed(1), "at most 11");
}

// The main figures of a report, from a table with a row for each span of each workload. The arguments are the folder in
// which @duckdb/node-api is installed, and either the columns to group by or `load`, which makes the table of rows.csv.
import { createRequire } from "node:module";

const [folder, keys] = process.argv.slice(2);
const { DuckDBInstance } = createRequire(`${folder}/`)("@duckdb/node-api");
const database = await (await DuckDBInstance.create(`${folder}/rows.duckdb`)).connect();

if (keys === "load") {
  await database.run("CREATE TABLE spans AS SELECT *, start::DATE AS day FROM read_csv($1)", [`${folder}/rows.csv`]);
} else {
  const answer = await database.runAndReadAll(
    `SELECT ${keys}, count(*)::DOUBLE AS workloads, sum(ran)::DOUBLE AS running, sum(waited)::DOUBLE AS blocked,
       sum(used)::DOUBLE AS used, quantile_disc(waited, 0.5)::DOUBLE AS p50, quantile_disc(waited, 0.95)::DOUBLE AS p95
     FROM (SELECT ${keys}, sum(if(state = 'running', seconds, 0)) AS ran, sum(if(state = 'blocked', seconds, 0)) AS waited,
             sum(if(state = 'running', seconds * gpus, 0)) AS used
           FROM spans GROUP BY workload, ${keys})
     GROUP BY ${keys}`,
  );
  console.log(JSON.stringify(answer.getRowObjectsJson()));
}

// `audit` of one history in other formats, each against only parsing that file. tar must be on PATH.
//
//   [--copies 1380] [--seed 0]
import { execFileSync } from "node:child_process";
import { createWriteStream, statSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { pipeline } from "node:stream/promises";
import { createGzip } from "node:zlib";
import { corpusChunks, corpusWorkloads, writeCorpus } from "../../test/support/corpus.js";
import { compare, demand, jobclock, peer, race, show } from "../support/race.js";
import { numbersFromArguments, temporaryFolder } from "../support/script.js";

const { dump } = createRequire(new URL("../../packages/ingest/", import.meta.url))("js-yaml");
const corpus = numbersFromArguments({ copies: 1380, seed: 0 });
const folder = temporaryFolder();
const at = (name) => join(folder, name);

function* records() {
  for (const chunk of corpusChunks(corpus)) for (const line of chunk.trimEnd().split("\n")) yield JSON.parse(line);
}

function* auditEntries() {
  let auditID = 0;
  for (const { time, type, object } of records()) {
    const [apiVersion, apiGroup] = object.apiVersion.split("/").reverse();
    const { namespace, name } = object.metadata;
    const objectRef = { apiGroup, apiVersion, resource: `${object.kind.toLowerCase()}s`, namespace, name };
    const verb = { ADDED: "create", MODIFIED: "update", DELETED: "delete" }[type];
    const entry = { auditID: `${++auditID}`, stage: "ResponseComplete", stageTimestamp: time, verb, objectRef };
    yield `${JSON.stringify({ ...entry, responseStatus: { code: 200 }, responseObject: object })}\n`;
  }
}

// A dump has the last version of each object, and kubectl leaves managedFields out.
const last = new Map();
for (const { object } of records())
  last.set(object.metadata.uid, { ...object, metadata: { ...object.metadata, managedFields: undefined } });
const list = JSON.stringify({ apiVersion: "v1", items: [...last.values()], kind: "List" }, null, 4);
writeFileSync(at("list.json"), list);
const items = JSON.parse(list).items.map((item) => dump([item], { lineWidth: -1, seqNoIndent: true }));
writeFileSync(at("list.yaml"), `apiVersion: v1\nitems:\n${items.join("")}kind: List\n`);
await pipeline(auditEntries(), createWriteStream(at("audit.log")));
await pipeline(corpusChunks(corpus), createGzip(), createWriteStream(at("watch.jsonl.gz")));
await writeCorpus(at("watch.jsonl"), corpus);
execFileSync("tar", ["-czf", "bundle.tar.gz", "watch.jsonl"], { cwd: folder });

const results = new Map([...corpusWorkloads(corpus)].map(({ uid, result }) => [uid, result]));
for (const [name, peersFile = name] of [
  ["list.json"],
  ["list.yaml"],
  ["audit.log"],
  ["watch.jsonl.gz"],
  ["bundle.tar.gz", "watch.jsonl.gz"],
]) {
  const [ours, parsing] = race([jobclock("audit", "--json", at(name)), peer("parse-only", at(peersFile))]);
  // The corpus has no expected result for a pod without an owner.
  const workloads = JSON.parse(ours.stdout).workloads.filter(({ kind }) => kind !== "Pod");
  const right = workloads.filter(({ uid, outcome }) => (outcome?.result ?? null) === results.get(uid));
  // A dump cannot show a deletion, nor when a run-once StatefulSet first finished.
  demand(
    workloads.length === results.size && right.length >= results.size * (name.startsWith("list") ? 0.9 : 1),
    `${name}: ${right.length} of ${results.size}`,
  );
  show(`audit --json of ${name}, ${Math.round(statSync(at(name)).size / 1e6)} MB`, ours);
  compare(`parsing alone in ${parsing.megabytes.toFixed(0)} MB`, parsing, ours);
}

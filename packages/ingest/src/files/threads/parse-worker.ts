import { on } from "node:events";
import { type MessagePort, parentPort, workerData } from "node:worker_threads";
import { VersionParser } from "../../parse/versions.ts";
import { parseBatch } from "../values/parse-batch.ts";

const versions = new VersionParser();
const port = parentPort as MessagePort;
// As JSON, which crosses between threads several times as fast as a structured clone.
for await (const [batch] of on(port, "message"))
  port.postMessage(JSON.stringify(await parseBatch(batch, workerData, versions)));

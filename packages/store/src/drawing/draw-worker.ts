import { parentPort, workerData } from "node:worker_threads";
import { linesOf } from "./ledger-line.ts";

// As JSON, which crosses between threads several times as fast as a structured clone.
parentPort?.on("message", (workloads) => parentPort?.postMessage(linesOf(JSON.parse(workloads), workerData)));

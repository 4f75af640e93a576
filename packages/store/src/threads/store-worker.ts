import { on } from "node:events";
import { type MessagePort, parentPort } from "node:worker_threads";
import { TASKS, type Task } from "./tasks.ts";

const port = parentPort as MessagePort;
for await (const [{ task, input }] of on(port, "message")) {
  // As JSON, which crosses between threads several times as fast as a structured clone.
  port.postMessage(JSON.stringify(await TASKS[task as Task](input as never)));
}

import { fileURLToPath } from "node:url";

await import("./setup.js");

if (process.argv.length === 2) {
  const incident = new URL("../fixtures/incidents/gpus-held-by-tenant/watch.jsonl", import.meta.url);
  process.argv.push("audit", fileURLToPath(incident), "--workload", "nccl-loopback");
}
// npm runs scripts in the project's root, but the user's paths are relative to where they stand.
process.chdir(process.env.INIT_CWD ?? ".");
await import("../dist/jobclock.js");

// npm run bench [-- NAME... --OPTION VALUE]     Each benchmark is a script of its own, whose first lines give its options.
import { spawnSync } from "node:child_process";
import { fileURLToPath } from "node:url";

const USUAL = [
  "files/audit",
  "files/log",
  "files/store",
  "files/formats",
  "files/gang",
  "files/growth",
  "service/live",
  "service/open-pods",
];
/** These take from minutes to half an hour, or need a broker. */
const ON_REQUEST = ["files/tenfold", "files/report", "service/kafka", "service/history", "service/soak"];

const args = process.argv.slice(2);
const optionsAt = args.findIndex((arg) => arg.startsWith("--"));
const [names, options] = optionsAt < 0 ? [args, []] : [args.slice(0, optionsAt), args.slice(optionsAt)];
const all = [...USUAL, ...ON_REQUEST];
const chosen = names.length ? names.map((name) => all.find((path) => path.endsWith(`/${name}`))) : USUAL;
if (chosen.includes(undefined)) {
  console.error(`The benchmarks are ${all.map((path) => path.split("/")[1]).join(", ")}.`);
  process.exit(2);
}

for (const path of chosen) {
  const script = fileURLToPath(new URL(`${path}.js`, import.meta.url));
  if (spawnSync(process.execPath, [script, ...options], { stdio: "inherit" }).status !== 0) process.exitCode = 1;
  console.log();
}

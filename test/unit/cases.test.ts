// Inputs on which an answer was once wrong. Each check is a jq expression that must be true of `audit --json`.
import { join } from "node:path";
import { raw as jq } from "jq-wasm";
import { expect, test } from "vitest";
import { CASES } from "../support/recordings.js";
import { runJobclock } from "../system/support/processes.ts";

const DEFINITIONS = `
  def named($name): first(.[] | select(.name == $name));
  def coded($code): [.[]? | select(.code == $code)];
  def workload($name): .workloads | named($name);
  def clock($name): .clocks | named($name);
  def finding($code): .findings | coded($code) != [];
  def cause($code): .causes | coded($code) | map(.seconds) | add;
  def lost($code): .lostWork | coded($code) | map(.seconds) | add;
  def blames($code; $side): .causes | coded($code) | map(.side) | unique == [$side];
  def mentions($pattern): tostring | test($pattern; "i");
  def near($seconds): ($seconds - (. // 0) | fabs) <= 5 + $seconds / 50;`;

test.concurrent.each(CASES)("$name: $story", async ({ folder, checks }) => {
  const audits = new Map();
  const failures = [];
  for (const { says, input, args = [], test: expression } of checks) {
    const command = ["audit", ...[input].flat().map((file) => join(folder, file)), "--json", ...args];
    if (!audits.has(`${command}`)) audits.set(`${command}`, await runJobclock(command));
    const { stdout, stderr } = audits.get(`${command}`);
    const answer = stdout && (await jq(stdout, `${DEFINITIONS} [${expression}]`, ["-c"]));
    if (answer.trim() !== "[true]") failures.push(`${input}: ${says} ${stderr}`);
  }
  expect(checks).not.toEqual([]);
  expect(failures).toEqual([]);
});

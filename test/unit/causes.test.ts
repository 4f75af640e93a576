// What a person reads of the recorded causes, and what is left of them in an export.
import { fileURLToPath } from "node:url";
import { expect, test } from "vitest";
import { runJobclock } from "../system/support/processes.ts";

const watchOf = (name) => fileURLToPath(new URL(`../../fixtures/cases/causes/${name}/watch.jsonl`, import.meta.url));
const run = async (args, options?) => (await runJobclock(args, options)).stdout;
const trainIn = async (name) =>
  JSON.parse(await run(["audit", watchOf(name), "--workload", "train", "--json"])).workloads[0];

test.concurrent.each([
  [
    "too-big",
    /^Killed .* 1m\. It could never have run: each pod asks for 16 nvidia\.com\/gpu, and the largest node had 8\./,
    "at most 8 nvidia.com/gpu",
  ],
  [
    "secret-missing",
    /It never ran, because the Secret hub-token did not exist/,
    "kubectl create secret generic hub-token -n secret-missing",
  ],
  ["volume-unbound", /no volume was bound to its claim corpus/, "kubectl describe pvc corpus -n volume-unbound"],
  ["selector-typo", /matched its node selector, kubernetes\.io\/arch=amd46/, "kubectl get nodes -L kubernetes.io/arch"],
])("%s has its cause in the verdict, and advice that fits", async (name, verdict, advice) => {
  const train = await trainIn(name);
  expect(train.verdict).toMatch(verdict);
  expect(JSON.stringify(train.advice[0])).toContain(advice);
  expect(JSON.stringify(train.advice)).not.toContain("--pause-deadlines");
});

test.concurrent("the post-mortem and the CSV have the cause and the lost work", async () => {
  const markdown = await run(["audit", watchOf("drained"), "--markdown"]);
  expect(markdown).toContain("Created 2027-01-04 14:45:22 UTC; ended 2027-01-04 14:47:31 UTC.");
  expect(markdown).toMatch(/\| 31s \| cordoned \| cluster \|[^#]*### Lost work[^#]*\| 27s \| evicted \|/);
  expect(await run(["audit", watchOf("drained"), "--csv"])).toMatch(
    /,cordoned,cluster,31,Node\/gpu-2,27,evicted,108\n$/,
  );
});

test.concurrent.each(["fragmented", "device-claim", "kueue-queue-full", "drained"])(
  "an anonymized export of %s has the same causes",
  async (name) => {
    const essence = ({ causes, lostWork }) =>
      [...causes, ...lostWork].map(({ code, side, seconds, by }) => [code, side, seconds, by.map(({ kind }) => kind)]);
    const input = await run(["export", watchOf(name), "--workload", "train", "--anonymize", "-o", "-"]);
    const { workloads } = JSON.parse(await run(["audit", "-", "--json"], { input }));
    expect(workloads.map(essence)).toEqual([essence(await trainIn(name))]);
  },
);

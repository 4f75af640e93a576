import { expect, test } from "vitest";
import { namespace } from "../context/namespace.ts";
import { snapshotAt } from "../context/spells.ts";
import { Fold } from "../fold.ts";
import { codes, foldOf, ledgersIn, ms, only, Story } from "../testing/story.ts";

const gpuNode = (story, second, name, pool = "a100") =>
  story.create(second, "v1", "Node", name, {
    metadata: { namespace: null, labels: { pool } },
    status: { allocatable: { cpu: "64", "nvidia.com/gpu": "8" } },
  });

function blockedBehindNotebook(story) {
  const notebook = story.pod(0, "notebook", { gpus: 8, spec: { restartPolicy: "Always" } }).run(0, "gpu-1");
  const pod = story.job(10, "train").pod(10, "train-a", { gpus: 4, spec: { nodeSelector: { pool: "a100" } } });
  return { notebook, pod: pod.reject(10, "0/1 nodes are available: 1 Insufficient nvidia.com/gpu.") };
}

test("a deleted Node leaves the saved state, and one that exists keeps only its standing version", () => {
  const story = new Story();
  const lasting = gpuNode(story, 0, "lasting");
  for (let n = 1; n <= 50; n++) {
    gpuNode(story, n * 10, `spot-${n}`).delete(n * 10 + 5);
    lasting.update(n * 10, { metadata: { labels: { turn: String(n) } } });
  }
  const fold = foldOf(story.watch(), new Fold(undefined, []));
  const checkpoint = new Map(fold.takeUnsaved());
  fold.prune("default", ms(1000));
  for (const [key, part] of fold.takeUnsaved()) checkpoint.set(key, part);
  const saved = [...checkpoint.values()].flatMap((part) => part?.context ?? []);
  expect(saved.map(({ name, history }) => [name, history.length])).toEqual([["lasting", 1]]);
  expect(fold.present("default").map(({ name }) => name)).toEqual(["lasting"]);
});

test("of two dumps of one Node the newer decides, in either order", () => {
  const story = new Story();
  const node = gpuNode(story, 0, "gpu-1", "t4");
  blockedBehindNotebook(story);
  node.update(5, { metadata: { labels: { pool: "a100" } } });
  const [older, newer] = [story.dump(0).slice(0, 1), story.dump(70)];
  expect(codes(only([...older, ...newer], 70))).toContain("gpus-held-by");
  expect(only([...newer, ...older], 70)).toEqual(only([...older, ...newer], 70));
});

test("a Node's labels count for the time in which it had them", () => {
  const story = new Story();
  const node = gpuNode(story, 0, "gpu-1", "t4");
  const { pod } = blockedBehindNotebook(story);
  pod.delete(60);
  node.update(65, { metadata: { labels: { pool: "a100" } } });
  expect(codes(story.ledger(70))).not.toContain("gpus-held-by");
});

test("a workload remembers the cluster that it waited in, after the cluster has been pruned and restored", () => {
  const story = new Story();
  const node = gpuNode(story, 0, "gpu-1");
  const { notebook, pod } = blockedBehindNotebook(story);
  notebook.delete(100);
  pod.run(100, "gpu-1");
  node.delete(200);
  const fold = foldOf(story.watch());
  const before = ledgersIn(fold, ms(300));
  fold.prune("default", ms(250));
  const restored = new Fold(undefined, JSON.parse(JSON.stringify([...fold.save()])));
  expect([...restored.save()].map(({ part }) => part)).not.toContain("context");
  expect(ledgersIn(restored, ms(300))).toEqual(before);
  expect(codes(before[0])).toContain("gpus-held-by");
  expect(before[0].intervals.at(-1)).toMatchObject({ reason: "NodeLost", fromMs: ms(200) });
});

test("a workload has its Namespace's labels and annotations, with their history", () => {
  const story = new Story();
  const annotations = { "jobclock.dev/timeout": "1h" };
  const ml = story.create(0, "v1", "Namespace", "ml", {
    metadata: { namespace: null, labels: { team: "a" }, annotations },
  });
  story.job(10, "train");
  ml.update(20, { metadata: { labels: { team: "b" } } });
  const fold = foldOf(story.watch());
  const { context } = fold.factsOf(fold.workloads()[0]).neighbours;
  expect(snapshotAt(namespace, context, ms(15))).toEqual({ labels: { team: "a" }, annotations });
  expect(snapshotAt(namespace, context, ms(25)).labels).toEqual({ team: "b" });
});

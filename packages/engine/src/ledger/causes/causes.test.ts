import { describe, expect, test } from "vitest";
import { asStored, foldOf, iso, ledgersOf, ms, Story } from "../../testing/story.ts";

const refusal = (reasons) => `0/3 nodes are available: ${reasons}.`;
const trainOf = (records, second) => ledgersOf(asStored(records), second).find(({ name }) => name === "train");
const told = ({ causes }) => causes.map(({ code, side, ms, message }) => `${code} ${side} ${ms / 1000}: ${message}`);

/** The causes of a Job whose one pod does what `act` says, after 100 s. */
function causesWhen(act, options = {}) {
  const story = new Story();
  const job = story.job(0, "train");
  act(job.pod(0, "train-a", options), story, job);
  return told(trainOf(story.watch(), 100));
}

const gpuNode = (story, second, name, labels = {}, gpus = "8") =>
  story.create(second, "v1", "Node", name, {
    metadata: { namespace: null, labels },
    status: { allocatable: { cpu: "8", memory: "64Gi", "nvidia.com/gpu": gpus } },
  });

describe("the scheduler's words", () => {
  test.each([
    [
      "1 Too many pods, 2 node(s) didn't match Pod's node affinity/selector",
      /^no-room cluster 100: .* room for more pods/,
    ],
    ["3 node(s) didn't match pod anti-affinity rules", /^spread unknown 100: Pod affinity/],
    [
      "1 Insufficient cpu, 2 node(s) didn't match pod topology spread constraints (missing required label)",
      /^spread unknown .* topology/,
    ],
    ["3 node(s) didn't have free ports for the requested pod ports", /^spread unknown .* host port/],
    ['persistentvolumeclaim "data" not found', /^volume workload 100: The PersistentVolumeClaim data does not exist/],
    ["3 node(s) had volume node affinity conflict", /^volume cluster/],
    ["request gpu: device class gpu.example.com does not exist", /^device-claim workload .* gpu\.example\.com/],
    ["3 cannot allocate all claims", /^device-claim cluster/],
    ["3 node(s) had taint {spot: true}, that the pod didn't tolerate", /^tainted cluster .* spot=true/],
    [
      "1 node(s) had untolerated taint {node-role.kubernetes.io/control-plane: }, 2 node(s) were unschedulable",
      /^cordoned cluster/,
    ],
    [
      "1 node(s) had untolerated taint {node-role.kubernetes.io/control-plane: }, 2 node(s) didn't match Pod's node affinity/selector",
      /^no-matching-node unknown/,
    ],
    [
      "3 Insufficient cpu. preemption: 0/3 nodes are available: 3 Preemption is not helpful for scheduling",
      /^too-big unknown/,
    ],
  ])("%s", (reasons, expected) => {
    expect(causesWhen((pod) => pod.reject(0, refusal(reasons)))).toEqual([expect.stringMatching(expected)]);
  });

  test.each([
    "1 node(s) had untolerated taint(s), 2 node(s) didn't match Pod's node affinity/selector",
    "1 Insufficient cpu, 2 node(s) had volume node affinity conflict",
    "1 Insufficient cpu, 2 node(s) were turned down by our own plugin",
  ])("%s does not tell the cause", (reasons) => {
    expect(causesWhen((pod) => pod.reject(0, refusal(reasons)))).toEqual([]);
  });

  test("a taint on one of the nodes that matched none changes no cause", () => {
    const mismatch = "node(s) didn't match Pod's node affinity/selector";
    const causes = causesWhen((pod) =>
      pod.reject(0, refusal(`3 ${mismatch}`)).reject(50, refusal(`2 ${mismatch}, 1 node(s) had untolerated taint(s)`)),
    );
    expect(causes).toEqual([expect.stringMatching(/^no-matching-node unknown 100/)]);
  });

  test("each wording is quoted from its own record, for its own time, and not before it was said", () => {
    const story = new Story();
    const pod = story.job(0, "train").pod(0, "train-a");
    pod.reject(0, refusal("3 Insufficient cpu")).reject(50, "0/4 nodes are available: 4 Insufficient cpu.");
    pod.reject(90, refusal("3 node(s) were unschedulable"));
    const records = story.watch();
    const { intervals } = trainOf(records, 100);
    expect(intervals.map(({ cause, messageFromMs }) => [cause, messageFromMs])).toEqual([
      ["no-room", ms(50)],
      ["cordoned", undefined],
    ]);
    for (const { message, evidence } of intervals) {
      expect(JSON.stringify(records[evidence[0].split("@")[1] - 1])).toContain(message);
    }
    expect(JSON.stringify(trainOf(records, 40))).not.toMatch(/0\/4|were unschedulable|cordoned/);
  });

  test("a thousand rewordings keep a short history, and the change that mattered", () => {
    const story = new Story();
    const pod = story.job(0, "train").pod(0, "train-a");
    for (let n = 0; n < 1000; n++)
      pod.reject(
        n,
        `0/${n + 1} nodes are available: ${n + 1} ${n < 400 ? "Insufficient cpu" : "node(s) were unschedulable"}.`,
      );
    const fold = foldOf(story.watch());
    expect(fold.factsOf(fold.workloads()[0]).objects[1].history.length).toBeLessThan(30);
    expect(trainOf(story.watch(), 1000).causes.map(({ code, ms }) => [code, ms / 1000])).toEqual([
      ["cordoned", 600],
      ["no-room", 400],
    ]);
  });
});

describe("a pod that no node suits", () => {
  const misfit = (act) =>
    causesWhen(
      (pod, story) => {
        gpuNode(story, 0, "gpu-1", { pool: "t4" });
        act(pod.reject(0, "0/1 nodes are available: 1 node(s) didn't match Pod's node affinity/selector."), story);
      },
      { spec: { nodeSelector: { pool: "a100" } } },
    );

  test("is on its workload's side", () => {
    expect(misfit(() => {})).toEqual(["no-matching-node workload 100: No node matches its node selector, pool=a100."]);
  });

  test("is on the cluster's once such a node has come, but not before", () => {
    const comesAt = (second) =>
      misfit((pod, story) => gpuNode(story, second, "gpu-2", { pool: "a100" }) && pod.run(second, "gpu-2"));
    expect(comesAt(60)).toEqual([expect.stringMatching(/^no-matching-node cluster 60/)]);
    expect(comesAt(160)).toEqual([expect.stringMatching(/^no-matching-node workload 100/)]);
  });

  test("waits for an autoscaler from its first word", () => {
    const causes = misfit((pod) => {
      pod.event(10, "Nominated", "Pod should schedule on: nodeclaim/gpu-x7k2p");
      pod.event(
        40,
        "FailedScheduling",
        'Failed to schedule pod, all available instance types exceed limits for nodepool: "gpu"',
      );
    });
    expect(causes).toEqual([
      "scale-up-failed cluster 60: Karpenter cannot bring a node: exceed limits for nodepool.",
      "scaling-up cluster 30: Karpenter was bringing a node: nodeclaim gpu-x7k2p.",
      "no-matching-node cluster 10: No node matched its node selector, pool=a100.",
    ]);
  });

  test("stays the workload's where the autoscaler has no such node either", () => {
    const causes = misfit((pod) =>
      pod.event(
        10,
        "NotTriggerScaleUp",
        "pod didn't trigger scale-up: 2 node(s) didn't match Pod's node affinity/selector",
      ),
    );
    expect(causes).toEqual([expect.stringMatching(/^no-matching-node workload 100/)]);
  });
});

test("a holder is named as its topmost workload, with the time by which its deadline ends it", () => {
  const causes = causesWhen(
    (pod, story) => {
      const sweep = story.job(0, "sweep", { activeDeadlineSeconds: 3600, parallelism: 2 }, { namespace: "vision" });
      for (const node of ["gpu-1", "gpu-2"]) {
        gpuNode(story, 0, node);
        sweep.pod(0, `sweep-${node}`, { gpus: 4 }).run(0, node);
      }
      pod.reject(0, "0/2 nodes are available: 2 Insufficient nvidia.com/gpu.");
    },
    { gpus: 6 },
  );
  expect(causes).toEqual([
    "fragmented cluster 100: 8 GPUs are free, but no node has the 6 that it needs: 4 on gpu-1 and 4 on gpu-2. Job vision/sweep holds the rest, until 13:00 UTC at the latest.",
  ]);
});

test("of two short resources, the nodes tell which is short where it matters", () => {
  const containers = (requests) => [{ name: "main", resources: { requests } }];
  const causes = causesWhen(
    (pod, story) => {
      gpuNode(story, 0, "gpu-1");
      gpuNode(story, 0, "cpu-1", {}, "0");
      story
        .pod(0, "cache", { spec: { restartPolicy: "Always", containers: containers({ memory: "60Gi" }) } })
        .run(0, "gpu-1");
      pod.reject(0, "0/2 nodes are available: 1 Insufficient memory, 1 Insufficient nvidia.com/gpu.");
    },
    { spec: { containers: containers({ memory: "16Gi", "nvidia.com/gpu": 1 }) } },
  );
  expect(causes).toEqual([
    expect.stringMatching(/^no-room .* short of memory \(each pod asks for 16Gi\)\. Pod ml\/cache holds/),
  ]);
});

test.each([
  [
    'pods "train-a" is forbidden: error looking up service account ml/runner: serviceaccount "runner" not found',
    /^refused workload .* ServiceAccount runner/,
  ],
  [
    'admission webhook "validate.kyverno.svc" denied the request: exceeded quota: x',
    /^refused workload .* validate\.kyverno\.svc/,
  ],
  [
    'Internal error occurred: failed calling webhook "inject.istio.io": connection refused',
    /^refused cluster .* inject\.istio\.io does not answer/,
  ],
  [
    `pods "train-a" is forbidden: ValidatingAdmissionPolicy 'no-latest' with binding 'b' denied request: no`,
    /^refused workload .* no-latest/,
  ],
  [
    'pods "train-a" is forbidden: exceeded quota: gpu, requested: pods=1,requests.cpu=2, used: pods=9,requests.cpu=1, limited: pods=9,requests.cpu=2',
    /^quota cluster .* gpu limits pods to 9/,
  ],
])("a refusal: %s", (words, expected) => {
  const story = new Story();
  story.job(0, "train").event(0, "FailedCreate", `Error creating: ${words}`);
  expect(told(trainOf(story.watch(), 100))).toEqual([expect.stringMatching(expected)]);
});

describe("a pod on its node", () => {
  test.each([
    [
      "ErrImagePull",
      'rpc error: code = NotFound desc = failed to pull and unpack image "r.io/a:v9": r.io/a:v9: not found',
      /^image workload .* r\.io\/a:v9 .* does not exist/,
    ],
    ["ErrImagePull", 'failed to pull and unpack image "r.io/a:v9": 401 Unauthorized', /^image workload .* denies/],
    ["ErrImagePull", 'failed to pull and unpack image "r.io/a:v9": dial tcp: i/o timeout', /^image unknown/],
    [
      "CreateContainerConfigError",
      'configmap "settings" not found',
      /^config workload .* ConfigMap settings does not exist/,
    ],
    [
      "CreateContainerConfigError",
      "couldn't find key token in Secret ml/hub",
      /^config workload .* Secret hub has no key token/,
    ],
  ])("%s: %s", (reason, message, expected) => {
    expect(causesWhen((pod) => pod.place(0).wait(0, reason, message))).toEqual([expect.stringMatching(expected)]);
  });

  test.each([
    [
      "FailedAttachVolume",
      'Multi-Attach error for volume "pvc-1" Volume is already exclusively attached',
      /^volume cluster .* another node/,
    ],
    [
      "FailedMount",
      'MountVolume.SetUp failed for volume "data" : mount failed: exit status 32',
      /^volume cluster .* data cannot be/,
    ],
    [
      "FailedCreatePodSandBox",
      "Failed to create pod sandbox: add cmd: failed to assign an IP address to container",
      /^node-setup cluster .* IP address/,
    ],
  ])("%s: %s", (reason, message, expected) => {
    expect(causesWhen((pod) => pod.place(0).event(0, reason, message))).toEqual([expect.stringMatching(expected)]);
  });

  test("a slow pull and an init container are told apart, and a sidecar is neither", () => {
    const initContainers = [{ name: "proxy", restartPolicy: "Always" }, { name: "fetch" }];
    const causes = causesWhen(
      (pod) => {
        pod.place(0).event(1, "Pulling", 'Pulling image "r.io/big:1"');
        pod.event(31, "Pulled", 'Successfully pulled image "r.io/big:1" in 30s');
        const statusOf = (name, second) => ({ name, restartCount: 0, state: { running: { startedAt: iso(second) } } });
        pod.update(40, { status: { initContainerStatuses: [statusOf("proxy", 32), statusOf("fetch", 40)] } });
      },
      { spec: { initContainers } },
    );
    expect(causes).toEqual([
      "init workload 60: The init container fetch is still running.",
      "image unknown 30: The image r.io/big:1 was being pulled.",
    ]);
  });

  test("is on a lost node from when that Node is deleted", () => {
    expect(causesWhen((pod, story) => gpuNode(story, 0, "spot-1").delete(70) && pod.run(0, "spot-1"))).toEqual([
      "node-lost cluster 30: Its node, spot-1, was deleted with its pod still bound to it.",
    ]);
  });
});

test("a missing claim template is the workload's, though the scheduler says nothing", () => {
  const message =
    'PodResourceClaim gpu: resource claim template "one-gpu": resourceclaimtemplate.resource.k8s.io "one-gpu" not found';
  expect(causesWhen((pod) => pod.event(0, "FailedResourceClaimCreation", message))).toEqual([
    expect.stringMatching(/^device-claim workload .* one-gpu/),
  ]);
});

test("a scheduler's silence is the volume's while that is being made, and has no cause if the claim is not seen", () => {
  const spec = { volumes: [{ persistentVolumeClaim: { claimName: "scratch" } }] };
  const claim = (phase) => (_, story) =>
    story.create(0, "v1", "PersistentVolumeClaim", "scratch", { status: { phase } });
  expect(causesWhen(claim("Pending"), { spec })).toEqual([
    "volume cluster 100: No volume is bound to its claim scratch.",
  ]);
  expect(causesWhen(claim("Bound"), { spec })).toEqual([expect.stringMatching(/^no-scheduler unknown 100/)]);
  expect(causesWhen(() => {}, { spec })).toEqual([]);
});

describe("in Kueue", () => {
  function queued(story, name, namespace, priority = 0) {
    const job = story.job(0, name, { suspend: true }, { namespace, labels: { "kueue.x-k8s.io/queue-name": "team" } });
    return job.child(0, "kueue.x-k8s.io/v1beta2", "Workload", `job-${name}`, { spec: { queueName: "team", priority } });
  }
  const reserve = (workload, second, more = {}) =>
    workload.condition(second, { QuotaReserved: {}, ...more }, { admission: { clusterQueue: "gpus" } });

  test("it names the ClusterQueue, who holds its quota, and how many wait ahead", () => {
    const story = new Story();
    for (const namespace of ["ml", "vision"]) {
      story.create(0, "kueue.x-k8s.io/v1beta2", "LocalQueue", "team", {
        metadata: { namespace },
        spec: { clusterQueue: "gpus" },
      });
    }
    reserve(queued(story, "sweep", "vision"), 0, { Admitted: {} });
    queued(story, "urgent", "vision", 10);
    queued(story, "idle", "vision", -10);
    const message =
      "couldn't assign flavors to pod set main: insufficient unused quota for nvidia.com/gpu in flavor a100, 4 more needed";
    queued(story, "train", "ml").condition(0, { QuotaReserved: { status: "False", message } });
    const ledger = trainOf(story.watch(), 100);
    expect(ledger.clusterQueue).toBe("gpus");
    expect(told(ledger)).toEqual([
      "queue-full cluster 100: ClusterQueue gpus has too little nvidia.com/gpu quota left in flavor a100 (4 more needed), and 1 workload waits ahead of it. Job vision/sweep holds the quota.",
    ]);
  });

  test("with quota reserved it waits for its checks", () => {
    const story = new Story();
    reserve(queued(story, "train", "ml"), 0).update(0, {
      status: { admissionChecks: [{ name: "capacity", state: "Pending" }] },
    });
    expect(told(trainOf(story.watch(), 100))).toEqual([
      "admission-check cluster 100: The admission check capacity has not passed.",
    ]);
  });

  test("a queue that does not exist is not called full", () => {
    const story = new Story();
    queued(story, "train", "ml").condition(0, {
      QuotaReserved: { status: "False", message: "LocalQueue team doesn't exist" },
    });
    expect(told(trainOf(story.watch(), 100))).toEqual([]);
  });
});

test("a gang is held up by the slot that waited longest, and for that slot's cause", () => {
  const story = new Story();
  const job = story.job(
    0,
    "train",
    { parallelism: 3, completions: 3, completionMode: "Indexed" },
    { annotations: { "jobclock.dev/gang": "true" } },
  );
  const rank = (index) => job.pod(0, `train-${index}-aaaaa`);
  rank(0).run(0);
  rank(1).reject(0).run(80);
  rank(2).reject(30).run(82);
  expect(trainOf(story.watch(), 100).intervals[0]).toMatchObject({
    toMs: ms(82),
    heldUpBy: "main/1",
    heldUpByOthers: 1,
  });
});

test.each([
  [{}, 290, 3],
  [{ startingDeadlineSeconds: 10 }, 290, 4],
  [{ schedule: "*/2 13 * * sun", timeZone: "Europe/Berlin" }, 500, 3],
  [{}, 90, undefined],
  [{ concurrencyPolicy: "Allow" }, 290, undefined],
])("a CronJob with %j, whose Job takes %i s, misses %s runs", (spec, seconds, count) => {
  const story = new Story();
  const cronJob = story.create(0, "batch/v1", "CronJob", "sync", {
    spec: { schedule: "* * * * *", concurrencyPolicy: "Forbid", ...spec },
  });
  cronJob.job(0, "sync-29539440").begin(0).complete(seconds);
  expect(story.ledger(1000).findings.find(({ code }) => code === "missed-runs")?.count).toBe(count);
});

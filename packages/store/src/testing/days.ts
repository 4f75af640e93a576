// Ticked histories of many days, as a recorder would have logged them.
const START_MS = Date.parse("2026-03-01T00:00:00Z");
export const HOUR = 3600;
export const DAY = 24 * HOUR;

export const msAt = (seconds) => START_MS + seconds * 1000;
const timeAt = (seconds) => new Date(msAt(seconds)).toISOString().replace(".000", "");
const condition = (type, status, at, more?) => ({ type, status, lastTransitionTime: timeAt(at), ...more });

export const tickAt = (from, to) => ({ type: "TICK", cluster: "default", fromMs: msAt(from), atMs: msAt(to) });
const gapAt = (from, to) => ({ ...tickAt(from, to), type: "GAP", reason: "the watch was lost" });

/** Its UID is its name. */
const thing = (apiVersion, kind, namespace, name, created, owner?) => {
  const reference = { apiVersion, kind, name, uid: name };
  const ownerReferences = owner && [{ ...owner.reference, controller: true }];
  const metadata = { name, namespace, uid: name, creationTimestamp: timeAt(created), ownerReferences };
  const seen = (at, rest, type = "MODIFIED") => ({
    ...{ type, cluster: "default", atMs: msAt(at) },
    object: { apiVersion, kind, metadata: { ...metadata, resourceVersion: String(1000 + at) }, ...rest },
  });
  const event = (at, reason, message) =>
    thing("v1", "Event", namespace, `${name}.${at}`, at).seen(at, {
      ...{ involvedObject: { ...reference, namespace }, reason, message },
      ...{ firstTimestamp: timeAt(at), lastTimestamp: timeAt(at) },
    });
  return { reference, seen, event };
};

/** A pod with one GPU, which waits for it until `runs`, and is deleted a minute after it `ends`. */
function podRecords(namespace, name, owner, { created, runs = created, ends }, restartPolicy = "Never") {
  const pod = thing("v1", "Pod", namespace, name, created, owner);
  const containers = [{ name: "main", resources: { limits: { "nvidia.com/gpu": "1" } } }];
  const message = "0/1 nodes are available: 1 Insufficient nvidia.com/gpu.";
  const waiting = {
    spec: { restartPolicy, containers },
    status: {
      phase: "Pending",
      conditions: [condition("PodScheduled", "False", created, { reason: "Unschedulable", message })],
    },
  };
  const placed = (phase, state) => ({
    spec: { restartPolicy, containers, nodeName: "node-1" },
    status: {
      ...{ phase, conditions: [condition("PodScheduled", "True", runs)] },
      containerStatuses: [{ name: "main", restartCount: 0, state }],
    },
  });
  const startedAt = timeAt(runs);
  const done = placed("Succeeded", { terminated: { exitCode: 0, startedAt, finishedAt: timeAt(ends) } });
  return [
    ...(runs > created ? [pod.seen(created, waiting)] : []),
    pod.seen(runs, placed("Running", { running: { startedAt } })),
    pod.seen(ends, done),
    pod.seen(ends + 60, done, "DELETED"),
  ];
}

/** A Job of one pod, which is deleted `lingers` seconds after its end. */
export function jobRecords(namespace, name, times, { owner = undefined, lingers = 2 * HOUR } = {}) {
  const { created, ends } = times;
  const job = thing("batch/v1", "Job", namespace, name, created, owner);
  const at = (conditions) => ({ spec: { parallelism: 1 }, status: { startTime: timeAt(created), conditions } });
  const complete = at([condition("Complete", "True", ends)]);
  return [
    job.seen(created, at([])),
    ...podRecords(namespace, `${name}-0`, job, times),
    job.seen(ends, complete),
    job.seen(ends + lingers, complete, "DELETED"),
  ];
}

/** A Job that is deleted as it runs. No later version of its pod proves that it ran through a gap. */
function cancelledRecords(namespace, name, times) {
  const [created, running] = jobRecords(namespace, name, times);
  const goes = (record, type) => ({ ...record, type, atMs: msAt(times.ends) });
  return [created, running, goes(created, "DELETED"), goes(running, "VANISHED")];
}

/** The pod of an operator that jobclock does not know, and so never sees the object of. */
export const operatorRecords = (name, created) =>
  podRecords("lab", `${name}-0`, thing("example.com/v1", "Experiment", "lab", name, created), {
    created,
    ends: created + 100,
  });

function hourOf(hour, cron) {
  const at = hour * HOUR;
  const team = `team-${hour % 5}`;
  const server = thing("apps/v1", "ReplicaSet", "web", `web-${hour}`, at);
  return [
    ...podRecords("web", `web-${hour}-0`, server, { created: at + 10, ends: at + 900 }, "Always"),
    ...jobRecords(team, `starved-${hour}`, { created: at + 60, runs: at + 910, ends: at + 2400 }),
    ...cancelledRecords(team, `cancelled-${hour}`, { created: at + 950, ends: at + 1500 }),
    cron.event(at + 1200, "SuccessfulCreate", `Created job nightly-${hour}`),
    ...jobRecords(
      "ops",
      `nightly-${hour}`,
      { created: at + 1200, ends: at + 1300 },
      { owner: cron, lingers: 30 * HOUR },
    ),
    ...operatorRecords(`experiment-${hour}`, at + 3000),
    // Logged after the workloads that it concerns have left memory.
    ...(hour % 7 === 3 ? [{ ...gapAt(at + 1000, at + 1250), loggedAtMs: msAt(at + 3500) }] : []),
  ];
}

/** Adds a tick every ten minutes, except where `isDown`, and gives the records of each as one batch. */
export function ticked(records, toSeconds, isDown = (_seconds) => false) {
  const waiting = records.toSorted((a, b) => (b.loggedAtMs ?? b.atMs) - (a.loggedAtMs ?? a.atMs));
  const batches = [];
  for (let to = 600; to <= toSeconds; to += 600) {
    const batch = [];
    while (waiting.length > 0 && (waiting.at(-1).loggedAtMs ?? waiting.at(-1).atMs) <= msAt(to)) {
      const { loggedAtMs: _, ...record } = waiting.pop();
      batch.push(record);
    }
    batches.push(JSON.parse(JSON.stringify([...batch, tickAt(isDown(to) ? to - 30 : to - 600, to)])));
  }
  return batches;
}

/** For each day its batches. Every hour brings as much as it takes away, but for one Job that runs throughout. */
export function busyDays(days) {
  const cron = thing("batch/v1", "CronJob", "ops", "nightly", 0);
  const records = [
    cron.seen(1, { spec: { schedule: "20 * * * *" }, status: {} }),
    ...jobRecords("team-0", "marathon", { created: 5, runs: 950, ends: (days + 1) * DAY }),
    ...Array.from({ length: days * 24 }, (_, hour) => hourOf(hour, cron)).flat(),
  ];
  const batches = ticked(records, days * DAY, (seconds) => seconds % (11 * HOUR) === 1800);
  return Array.from({ length: days }, (_, day) => batches.slice(day * 144, (day + 1) * 144));
}

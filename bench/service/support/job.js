// A Job's life in four acts, cut from a recording so that its records have their real size and shape.
import { readFileSync } from "node:fs";

const RECORDING = new URL("../../../fixtures/incidents/blocked-then-runs/watch.jsonl", import.meta.url);
const records = readFileSync(RECORDING, "utf8").trimEnd().split("\n").map(JSON.parse);
const [jobMeta, podMeta] = ["Job", "Pod"].map(
  (kind) => records.find(({ object }) => object.kind === kind).object.metadata,
);
const RECORDED_ACTS = ["create", "run", "finish"];
const NAMESPACES = 200;
/** Pods that ask for something are remembered as holders on their nodes, which takes memory. */
const REQUESTS = JSON.stringify({ requests: { cpu: "2", memory: "8Gi" } });

/** The recording's acts are 45 s and 20 s apart. */
function actAt(time) {
  const seconds = (Date.parse(time) - Date.parse(jobMeta.creationTimestamp)) / 1000;
  return seconds < 30 ? "create" : seconds < 60 ? "run" : "finish";
}

const BLANKS = [
  [/\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d/, (text) => actAt(`${text}Z`)],
  [new RegExp(jobMeta.uid), () => "jobUid"],
  [new RegExp(podMeta.uid), () => "podUid"],
  [/(?<="uid":")[0-9a-f-]{36}/, () => "uid"],
  [new RegExp(podMeta.name), () => "podName"],
  [new RegExp(`\\b${jobMeta.name}\\b`), () => "jobName"],
  [new RegExp(`(?<="namespace":")${jobMeta.namespace}`), () => "namespace"],
  [/(?<="resources":)\{\}/, () => "resources"],
  [/(?<="nodeName":")[^"]+/, () => "node"],
  [/(?<="resourceVersion":")\d+/, () => "version"],
  [/(?<="(?:parallelism|completions|active|succeeded)":)1/, () => "pods"],
];
const ANY_BLANK = new RegExp(`${BLANKS.map(([{ source }]) => `(${source})`).join("|")}`, "g");

function templateOf({ type, time, object }, index) {
  const [json, pieces] = [JSON.stringify(object), []];
  let from = 0;
  for (const match of json.matchAll(ANY_BLANK)) {
    const [, nameOf] = BLANKS[match.slice(1).findIndex(Boolean)];
    pieces.push([json.slice(from, match.index), nameOf(match[0])]);
    from = match.index + match[0].length;
  }
  const isPerPod = object.kind === "Pod" || json.includes(podMeta.name);
  const slot = object.kind === "Event" ? index : 0;
  return { type, kind: object.kind, act: actAt(time), isPerPod, slot, pieces, rest: json.slice(from) };
}

const recorded = records.map(templateOf);
const lastOfEach = new Map(recorded.map((template) => [`${template.kind} ${template.slot}`, template]));
const ACTS = {
  ...Object.fromEntries(RECORDED_ACTS.map((name) => [name, recorded.filter(({ act }) => act === name)])),
  remove: [...lastOfEach.values()].map((template) => ({ ...template, type: "DELETED" })),
};

const hex = (number, digits) => number.toString(16).padStart(digits, "0");
/** Scrambled, since an index is kinder to UIDs that come in order. */
const uidOf = (job, pod, slot) =>
  `${hex(Math.imul(job + 1, 0x9e3779b1) >>> 0, 8)}-${hex(pod, 4)}-4${hex(slot, 3)}-a000-${hex(job, 12)}`;

export class Job {
  /** When each act was played, in whole seconds as its objects have it. */
  seconds = {};
  #times = {};

  constructor(number, pods, nodes = 1) {
    Object.assign(this, { number, pods, nodes, uid: uidOf(number, 0, 0), namespace: `team-${number % NAMESPACES}` });
  }

  /** The act's changes. Each is rendered only when it is sent, which keeps a large cluster small. */
  play(act, atMs = Date.now()) {
    this.seconds[act] = Math.floor(atMs / 1000);
    this.#times[act] = new Date(atMs).toISOString().slice(0, 19);
    return ACTS[act].flatMap((template) =>
      Array.from({ length: template.isPerPod ? this.pods : 1 }, (_, index) => {
        const uid = uidOf(this.number, template.isPerPod ? index + 1 : 0, template.slot);
        const render = (version) => this.#render(template, index, uid, version);
        return { type: template.type, kind: template.kind, uid, render };
      }),
    );
  }

  #render({ pieces, rest }, index, uid, version) {
    const { number, pods, namespace, uid: jobUid } = this;
    const { create, run, finish } = this.#times;
    const [jobName, podName, podUid] = [`job-${number}`, `job-${number}-${index}`, uidOf(number, index + 1, 0)];
    const node = `gpu-${(number * pods + index) % this.nodes}`;
    const resources = this.nodes > 1 ? REQUESTS : "{}";
    const values = {
      node,
      resources,
      create,
      run,
      finish,
      jobUid,
      podUid,
      uid,
      podName,
      jobName,
      namespace,
      version,
      pods,
    };
    let json = "";
    for (const [before, name] of pieces) json += before + values[name];
    return json + rest;
  }
}

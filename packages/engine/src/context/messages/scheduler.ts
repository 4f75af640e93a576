// The words of kube-scheduler 1.28 to 1.37 (and some older ones), and of Volcano.
import { remembering } from "../../model/collections.ts";
import { PARSED_MESSAGES_MAX } from "../limits.ts";
import { bare, whole } from "./grammar.ts";

export type Filter =
  | "cordon"
  | "taint"
  | "selector"
  | "port"
  | "resource"
  | "volume"
  | "volume-zone"
  | "missing-claim"
  | "spread"
  | "pod-affinity"
  | "device"
  | "missing-device-class"
  | "queue"
  | "other";

/** One reason that the scheduler gives. */
export interface Objection {
  filter: Filter;
  /** How many nodes it holds for. Absent if the pod was refused before any node was looked at. */
  nodes?: number;
  /** The resource, taint, claim or class that it names. */
  subject?: string;
  words: string;
}

export interface Rejection {
  /** The nodes in the cluster, where the message counts them. */
  nodes?: number;
  objections: Objection[];
  /** It says of every node that no preemption could make room there. */
  isHopeless: boolean;
  /** Volcano tests a node's room before its labels and taints, so a full node need not be one that the pod could use. */
  checksRoomFirst: boolean;
  /** Every part of it has a known form. */
  isRecognised: boolean;
}

const FILTERS: [RegExp, Filter][] = [
  [/node\(s\) were unschedulable/, "cordon"],
  [/node\(s\) had (?:untolerated )?taint \{node\.kubernetes\.io\/unschedulable: ?\}/, "cordon"],
  [/node\(s\) had (?:untolerated )?taint \{(NAME: ?[\w.-]*)\}/, "taint"],
  [/node\(s\) had (?:untolerated taint\(s\)|taints that the pod didn't tolerate)/, "taint"],
  [/node\(s\) didn't match (?:Pod's node affinity(?:\/selector)?|node selector|the requested node name)/, "selector"],
  [/node\(s\) didn't match scheduler-enforced node affinity|pod affinity terms conflict/, "selector"],
  [/node\(s\) didn't satisfy plugin\(s\) \[NodeAffinity\]|node is filtered out by the prefilter result/, "selector"],
  [/node\(s\) didn't have free ports for the requested pod ports/, "port"],
  [/Insufficient (NAME)/, "resource"],
  [/Too many (pods)|node\(s\) pod number exceeded/, "resource"],
  [/node\(s\) resource fit failed/, "resource"],
  [/node\(s\) (?:had volume node affinity conflict|didn't match PersistentVolume's node affinity)/, "volume-zone"],
  [
    /node\(s\) (?:had no available volume zone|didn't satisfy plugin\(s\) \[(?:NodeAffinity )?VolumeBinding\])/,
    "volume-zone",
  ],
  [/persistentvolumeclaim "(NAME)" not found/, "missing-claim"],
  [/persistentvolumeclaim "(NAME)" (?:is being deleted|bound to non-existent persistentvolume "NAME")/, "volume"],
  [/waiting for ephemeral volume controller to create the persistentvolumeclaim "(NAME)"/, "volume"],
  [/pod has unbound (?:immediate )?PersistentVolumeClaims(?: \(repeated \d+ times\))?/, "volume"],
  [/node\(s\) (?:didn't find available persistent volumes to bind|did not have enough free storage)/, "volume"],
  [/node\(s\) (?:exceed max volume count|had no available disk)/, "volume"],
  [/node\(s\) unavailable due to one or more pvc\(s\) bound to non-existent pv\(s\)/, "volume"],
  [/node has pod using PersistentVolumeClaim with the same name and ReadWriteOncePod access mode/, "volume"],
  [
    /node\(s\) unavailable due to PersistentVolumeClaim with ReadWriteOncePod access mode already in-use by another pod/,
    "volume",
  ],
  [/node\(s\) didn't match pod topology spread constraints(?: \(missing required label\))?/, "spread"],
  [/node\(s\) didn't (?:match pod (?:anti-)?affinity|satisfy existing pods anti-affinity) rules/, "pod-affinity"],
  [/node\(s\) didn't match pod affinity\/anti-affinity(?: rules)?/, "pod-affinity"],
  [/request NAME: device class (NAME) does not exist|resource class (NAME) does not exist/, "missing-device-class"],
  [/cannot allocate all claims|timed out trying to allocate devices|unallocated immediate resourceclaim/, "device"],
  [/resourceclaim (?:in use|not available on the node|must be reallocated|"(NAME)" is being deleted)/, "device"],
  [
    /resourceclaim cannot be allocated for the node \(unsuitable\)|resource claim (NAME) is in the process of being allocated/,
    "device",
  ],
  [/waiting for resource driver to (?:allocate resource|provide information)/, "device"],
  [
    /(?:waiting for dynamic resource controller to create the resourceclaim|could not find ResourceClaim) "(NAME)"/,
    "device",
  ],
  [/pod "NAME": ResourceClaim not created yet|resourceclaim\.resource\.k8s\.io "(NAME)" not found/, "device"],
  [/queue resource quota insufficient(?:: insufficient (NAME))?/, "queue"],
  [
    /node\(s\) (?:had unknown conditions|didn't match Pod's required features|didn't satisfy plugin\(s\) \[[\w ]+\])/,
    "other",
  ],
  [/no nodes available to schedule pods|waiting for the preemption for this pod (?:group )?to be finished/, "other"],
];

const WHOLE_FILTERS = FILTERS.map(([pattern, filter]) => [whole(pattern), filter] as const);

/** What the plugins that could have made room say afterwards. */
const AFTERWORD = whole(
  /no new claims to deallocate|still not schedulable|not found|deallocation (?:and deletion )?of ResourceClaims? completed|not eligible due to (?:preemptionPolicy=Never|a terminating pod on the nominated node)|Preemption is not helpful for scheduling|No (?:preemption )?victims found (?:for incoming pod|on node NAME for preemptor pod NAME)|found a potential placement for pod on node NAME|preempting \d+ victims/,
);

/** Volcano's count of a gang's pods, which says nothing of the nodes. */
const GANG_TALLY = whole(
  /(?:\d+\/\d+ tasks in gang unschedulable: )?pod group is (?:not )?ready(?:, \d+ \w+)*(?:; \w+: \d+ \w+(?:, \d+ \w+)*)?|Pod NAME can possibly be assigned to NAME(?:, once (?:resource is released and )?minAvailable is satisfied)?/,
);

const HEAD = /^(?:In hyperNode [\w.-]+: )?(?:0\/(\d{1,9}) nodes are (?:un)?available|all nodes are unavailable):? ?/;

function objectionIn(part: string): Objection | undefined {
  const [, count, words = ""] = /^(?:(\d{1,9}) )?(.*)$/s.exec(part) ?? [];
  for (const [pattern, filter] of WHOLE_FILTERS) {
    const groups = pattern.exec(words)?.slice(1);
    if (!groups) continue;
    const subject = groups.find(Boolean)?.replace(/: ?$/, "").replace(/: /, "=");
    return { filter, nodes: count === undefined ? undefined : Number(count), subject, words };
  }
  return undefined;
}

/** A name can hold a full stop, but never one that a space follows. */
const partsOf = (text: string): string[] =>
  text
    .replaceAll(", that the pod didn't tolerate", "")
    .split(/[.,]+(?: +|$)/)
    .filter(Boolean);

function parse(message: string): Rejection | undefined {
  const [first = "", origin] = bare(message).split(/\. Origin reason is(?: [\w.-]+)?: /);
  const isTally = GANG_TALLY.test(first);
  const text = isTally ? (origin ?? "") : first;
  const [verdict = "", preemption = ""] = text.split(/,? ?preemption: /);
  const head = HEAD.exec(verdict);
  const objections: Objection[] = [];
  let isRecognised = isTally || origin === undefined;
  for (const part of partsOf(verdict.slice(head?.[0].length))) {
    const objection = objectionIn(part);
    if (objection) objections.push(objection);
    else if (!AFTERWORD.test(part)) {
      isRecognised = false;
      // A plugin that we do not know may be the reason on the very nodes that the pod could use.
      if (/^\d/.test(part)) objections.push({ filter: "other", nodes: Number.parseInt(part, 10), words: "" });
    }
  }
  // Any message can begin with a number.
  if (!head && !isTally && !objections.some(({ words }) => words)) return undefined;

  const afterwords = partsOf(preemption.replace(HEAD, ""));
  isRecognised &&= afterwords.every((part) => AFTERWORD.test(part.replace(/^\d+ /, "")) || objectionIn(part));
  isRecognised &&= text.split("preemption: ").length <= 2 && bare(message).split("Origin reason").length <= 2;
  const nodes = head?.[1] === undefined ? undefined : Number(head[1]);
  const isHopeless = afterwords.includes(`${nodes} Preemption is not helpful for scheduling`);
  return { nodes, objections, isHopeless, checksRoomFirst: head?.[0].includes("unavailable") ?? false, isRecognised };
}

/** Undefined for words that are not a scheduler's refusal. Thousands of pods get the same ones, so results are shared. */
export const rejectionIn = remembering(PARSED_MESSAGES_MAX, (message: string | undefined) =>
  message === undefined ? undefined : parse(message),
);

export const objectionsOf = (rejection: Rejection | undefined, ...filters: Filter[]): Objection[] =>
  rejection?.objections.filter(({ filter }) => filters.includes(filter)) ?? [];

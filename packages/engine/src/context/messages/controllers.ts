// The fixed sentences of workloads' controllers and queues. Each has names and numbers in it, and no free text.
import { bare, whole } from "./grammar.ts";
import { delayIn } from "./queue.ts";

const FLAVOR_FAULT = [
  /insufficient (?:unused )?quota (?:in cohort )?for NAME in flavor NAME(?:, NAME more needed|, (?:request|previously considered podsets requests \(NAME\) \+ current podset request \(NAME\)) > maximum capacity \(NAME(?: > NAME)?\)| in ClusterQueue)?/,
  /borrowing limit for NAME in flavor NAME exceeded|resource NAME unavailable in ClusterQueue/,
  /flavor NAME (?:not found|doesn't match node affinity)|untolerated taint \{NAME [\w.-]* \w* <nil>\} in flavor NAME/,
]
  .map(({ source }) => source)
  .join("|");
const POD_SET_FAULT = `couldn't assign flavors to pod set NAME: (?:${FLAVOR_FAULT})(?:, (?:${FLAVOR_FAULT})){0,50}`;

const SENTENCES = [
  // What was made and deleted.
  /(?:Created|Deleted) (?:pod:|job|Workload:|RayCluster|cluster|(?:head|worker) Pod|Kubernetes Job|submitter K8s Job) NAME/,
  /(?:[Cc]reate|[Dd]elete) Pod NAME in StatefulSet NAME successful/,
  /Successfully assigned NAME to NAME|(?:Started|Stopping) container:? NAME|Container started/,
  /Back-off restarting failed container(?: NAME in pod NAME\(NAME\))?|Node is not ready|Marking for deletion Pod NAME/,
  /Successfully pulled image "NAME" in [\w.µ]+(?: \([\w.µ]+ including waiting\))?(?:\. Image size: \d+ bytes\.)?/,
  // How it ended.
  /Job (?:suspended|resumed|completed|has failed indexes|has reached the specified backoff limit)/,
  /Job has exceeded the specified maximal number of failed indexes|Reached expected number of succeeded pods/,
  /(?:Job|Pod) was active (?:on the node )?longer than (?:the )?specified deadline/,
  /(?:Container NAME for pod NAME failed with exit code \d+|Pod NAME has condition \w+) matching \w+ rule at index \d+/,
  /\w*Job NAME has failed because it (?:was active longer than specified deadline|has reached the specified backoff limit)/,
  /\w+Job NAME (?:is (?:suspended|resumed)|(?:is )?successfully completed|is failed because \d+ \w+ replica\(s\) failed)\./,
  /jobset (?:completed successfully|is (?:suspended|resumed))|(?:Task|Pipeline)Run "NAME" failed to finish within "NAME"/,
  /jobset failed due to (?:one or more job failures|reaching max number of restarts)(?: \(first failed job: NAME\))?/,
  // Admission.
  new RegExp(`${POD_SET_FAULT}(?:; ${POD_SET_FAULT}){0,8}(?:\\. Pending the preemption of \\d+ workload\\(s\\))?`),
  /Preempted to accommodate a (?:higher priority Workload|workload \(UID: NAME(?:, JobUID: NAME)?\) due to (?:prioritization in the ClusterQueue|reclamation within the cohort(?: while borrowing)?|Fair Sharing within the cohort|fair sharing within the cohort)(?:; preemptor path: NAME; preemptee path: NAME)?)/,
  /Exceeded the PodsReady timeout NAME|The workload is deactivated(?: due to exceeding the maximum (?:execution time|number of re-queuing retries))?/,
  /(?:Local|Cluster)Queue NAME (?:doesn't exist|is inactive)|The (?:Local|Cluster)Queue is stopped/,
  /The workload has failed admission checks|At least one admission check is false/,
  /queue resource quota insufficient(?:: insufficient NAME(?:, insufficient NAME){0,20})?/,
  /Not starting job because prior execution is running and concurrency policy is Forbid/,
].map(whole);

const ANY_SENTENCE = new RegExp(SENTENCES.map(({ source }) => source).join("|"));

export const isControllerSentence = (message: string): boolean => ANY_SENTENCE.test(bare(message));

/** What can be told of a message that is no such sentence, in one that is. */
export function restateControllerFacts(message: string): string | undefined {
  const preemptor = /^Preempted to accommodate a workload \(UID: [\w-]+, JobUID: [\w-]+\)/.exec(message)?.[0];
  if (preemptor) return preemptor;
  if (message.includes("active longer than specified deadline")) return "Job was active longer than specified deadline";
  const delay = delayIn(message);
  if (delay?.is === "check") return "At least one admission check is false";
  if (delay?.is !== "quota") return undefined;
  const { resource, flavor, lacking, exceedsAll } = delay;
  if (!flavor) return `queue resource quota insufficient${resource ? `: insufficient ${resource}` : ""}`;
  return `insufficient ${exceedsAll ? "" : "unused "}quota for ${resource} in flavor ${flavor}${lacking ? `, ${lacking} more needed` : ""}`;
}

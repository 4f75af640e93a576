// The one change or command that fits each cause.
import { type Cause, type CauseCode, type Ledger, listed } from "@jobclock/engine";
import { type Advice, shellWord } from "../capture.ts";
import { describe, type Remedy, wordsFor } from "./words.ts";

const HOLDERS_ASKED_MAX = 3;

/** While it waits they can let go. Afterwards there is only the next time to agree on. */
function askOwners({ by, nowMs }: Cause, what: string): string | undefined {
  const holders = by.filter(({ holds, name }) => holds && name).slice(0, HOLDERS_ASKED_MAX);
  const names = holders.map(({ kind, namespace, name }) => `${kind === "Pod" ? "pod" : kind} ${namespace}/${name}`);
  if (!names.length) return undefined;
  const owners = `the ${names.length === 1 ? "owner" : "owners"} of ${listed(names)}`;
  return nowMs === undefined ? `Agree with ${owners} on how to share ${what}` : `Ask ${owners} to free ${what}`;
}

const REFUSALS: Record<string, Remedy<Cause>> = {
  "pod-security": (_, { ns }) => ({
    text: "Give its pods the securityContext that the namespace's Pod Security level demands. The refusal lists the fields",
    command: `kubectl get events -n ${ns} --field-selector reason=FailedCreate`,
  }),
  "webhook-down": ({ by }) => ({
    text: `Have the service behind the webhook ${by[0]?.name} restored`,
    command: "kubectl get validatingwebhookconfigurations,mutatingwebhookconfigurations",
  }),
  "service-account": (_, { ns, named }) => ({
    text: "Create the ServiceAccount, or correct serviceAccountName",
    command: `kubectl create serviceaccount ${named("ServiceAccount")} -n ${ns}`,
  }),
  "priority-class": () => ({
    text: "Set priorityClassName to a class that exists",
    command: "kubectl get priorityclasses",
  }),
  "runtime-class": () => ({
    text: "Set runtimeClassName to a class that exists",
    command: "kubectl get runtimeclasses",
  }),
  "limit-range": (_, { ns }) => ({
    text: "Bring its requests and limits within the LimitRange",
    command: `kubectl describe limitrange -n ${ns}`,
  }),
  terminating: () => ({ text: "Run it in another namespace" }),
};

const IMAGE_FAULTS: Record<string, (image: string) => string> = {
  absent: (image) => `Correct the name or tag of ${image}, or push it`,
  invalid: (image) => `Correct the name of ${image}`,
  denied: (image) => `Check the name of ${image}, and give its pods an imagePullSecret for that registry`,
  throttled: (image) => `Pull ${image} with credentials, or through a mirror`,
  failed: (image) => `Check that the nodes can reach the registry of ${image}`,
};

const SPREAD_RULES: Record<string, string> = {
  port: "Drop its hostPort, or use one that is free",
  spread: "Raise the maxSkew of its topology spread constraints, or set whenUnsatisfiable: ScheduleAnyway",
  "pod-affinity": "Make its pod affinity or anti-affinity preferred and not required, or add nodes",
};

const FOR_CAUSE: Record<CauseCode, Remedy<Cause>> = {
  "no-room": (cause) => {
    const resource = cause.detail?.resource ?? "room";
    const ask = askOwners(cause, resource);
    if (ask) return { text: `${ask}, or have a node added` };
    return {
      text: `Ask for less ${resource}, or have a node added. To see what is in use`,
      command: "kubectl describe nodes",
    };
  },
  fragmented: (cause) => {
    const ask = askOwners(cause, "a whole node") ?? "Have pods packed onto fewer nodes";
    return { text: `${ask}, or split the work into pods of at most ${cause.detail?.amount} ${cause.detail?.resource}` };
  },
  "too-big": ({ detail: { resource, amount } = {} }) =>
    amount === "0"
      ? { text: `Correct the resource name ${resource}, or select nodes that have it` }
      : { text: `Ask for ${amount ? `at most ${amount}` : "less"} ${resource} in each pod, and use more pods` },
  "no-matching-node": ({ side, detail: { selector = "" } = {} }) => {
    const keys = [...selector.matchAll(/(?:^|,)!?([\w./-]+)(?==| (?:not)?in | [<>] |,(?![^(]*\))|$)/g)].map(
      ([, key]) => key,
    );
    return {
      text:
        side === "workload"
          ? `Correct ${selector} to labels that a node has`
          : `Compare ${selector || "its node selector or affinity"} with the nodes' labels`,
      command: `kubectl get nodes ${keys.length && !keys.some((key) => key?.startsWith("-")) ? `-L ${[...new Set(keys)]}` : "--show-labels"}`,
    };
  },
  tainted: ({ detail: { taint } = {} }, { named }) => ({
    text: taint?.startsWith("node.kubernetes.io/")
      ? `Kubernetes sets ${taint} on a node in trouble, so have the node mended`
      : `Tolerate ${taint ?? "the taint"} if its pods belong there, or ask who set it`,
    command:
      describe("node", named("Node")) ?? "kubectl get nodes -o custom-columns=NAME:.metadata.name,TAINTS:.spec.taints",
  }),
  cordoned: ({ nowMs }, { named }) =>
    nowMs === undefined
      ? { text: "Let its pods match more nodes, so that a cordon leaves it somewhere to go" }
      : {
          text: "When the work on the node is done, have it uncordoned",
          command: `kubectl uncordon ${named("Node") ?? "NODE"}`,
        },
  spread: ({ detail }) => ({ text: SPREAD_RULES[detail?.rule ?? ""] ?? "Relax the rules on where its pods may run" }),
  "scaling-up": () => ({ text: "Allow for a new node's start in its deadline, or keep a spare node in that pool" }),
  "scale-up-failed": ({ detail }) => ({
    text: "Raise the pool's limit or the cloud quota, or allow other zones and instance types",
    command:
      detail?.autoscaler === "Karpenter"
        ? "kubectl describe nodepools"
        : "kubectl describe configmap cluster-autoscaler-status -n kube-system",
  }),
  volume: ({ side, detail }, { ns, named, pod }) => {
    const claim = named("PersistentVolumeClaim");
    if (side === "workload")
      return {
        text: `Create the PersistentVolumeClaim ${claim}, or correct claimName`,
        command: `kubectl get pvc -n ${ns}`,
      };
    if (detail?.pod || !claim)
      return { text: "See what the volume's driver says in the pod's Events", command: describe("pod", pod, ns) };
    return { text: "See what the provisioner says in the claim's Events", command: describe("pvc", claim, ns) };
  },
  "device-claim": (cause, { ns, named }) => {
    const { side, detail } = cause;
    if (named("DeviceClass"))
      return { text: "Set deviceClassName to a class that exists", command: "kubectl get deviceclasses" };
    if (side === "workload") {
      return {
        text: `Create the ResourceClaimTemplate ${named("ResourceClaimTemplate")}, or correct its name`,
        command: `kubectl get resourceclaimtemplates -n ${ns}`,
      };
    }
    if (detail?.pod) {
      return {
        text: `Check that the DRA driver ${detail.driver ?? "of its devices"} runs on the node`,
        command: `kubectl get pods -A --field-selector spec.nodeName=${named("Node") ?? "NODE"}`,
      };
    }
    const ask = askOwners(cause, "the devices");
    return ask
      ? { text: ask }
      : {
          text: "Compare the devices with the claims on them",
          command: "kubectl get resourceslices,resourceclaims -A",
        };
  },
  "no-scheduler": ({ detail }) => ({
    text:
      detail?.scheduler === "default-scheduler"
        ? "Check that kube-scheduler runs"
        : `Correct schedulerName: ${detail?.scheduler}, or start that scheduler`,
  }),
  quota: (cause, { ns, named }) => ({
    text: cause.detail?.rule
      ? `Set ${cause.detail.rule} on every container`
      : `${askOwners(cause, "the quota") ?? "Ask for less"}, or have the quota raised`,
    command: describe("resourcequota", named("ResourceQuota"), ns),
  }),
  refused: (cause, words) =>
    REFUSALS[cause.detail?.rule ?? ""]?.(cause, words) ?? {
      text: `Change its pods as ${cause.by[0]?.name ?? "the API server"} demands. Its words are in the cluster's Events`,
      command: `kubectl get events -n ${words.ns} --field-selector reason=FailedCreate`,
    },
  "queue-full": (cause, { named }) => ({
    text: `${askOwners(cause, "the quota") ?? "Ask for less"}, or have the queue's quota raised`,
    command: describe("clusterqueue", named("ClusterQueue")) ?? describe("queue.scheduling.volcano.sh", named("Queue")),
  }),
  "admission-check": (_, { ns }) => ({
    text: "See what the check says in the Workload's status",
    command: `kubectl describe workloads.kueue.x-k8s.io -n ${ns}`,
  }),
  lock: ({ detail }) => ({
    text: `End the workflow that holds ${detail?.lock ?? "the lock"}, or allow more holders with a semaphore`,
  }),
  approval: () => ({ text: "Resume the step sooner, or give it a duration" }),
  "node-setup": (_, { named }) => ({
    text: "Have the node's container runtime and network plugin looked at",
    command: describe("node", named("Node")),
  }),
  "node-lost": () => ({
    text: "Set a shorter tolerationSeconds for node.kubernetes.io/unreachable, so that a pod on a lost node is replaced sooner",
  }),
  image: ({ detail: { image = "the image", rule = "" } = {} }) => ({
    text: IMAGE_FAULTS[rule]?.(image) ?? `Make ${image} smaller, or pull it onto the nodes beforehand`,
  }),
  config: ({ by: [missing], detail }, { ns, named }) => {
    if (!missing) return { text: "Add the key, or correct the volume's items" };
    const { kind, name } = missing;
    if (detail?.key)
      return {
        text: `Add the key ${detail.key} to the ${kind} ${name}, or correct the reference`,
        command: `kubectl edit ${kind.toLowerCase()} ${named(kind)} -n ${ns}`,
      };
    const type = kind === "Secret" ? "secret generic" : "configmap";
    return {
      text: `Create the ${kind} ${name}, or correct the reference to it`,
      command: `kubectl create ${type} ${named(kind)} -n ${ns} --from-file=FILE`,
    };
  },
  init: ({ detail }, { ns, pod }) => ({
    text: `See what ${detail?.container} spends its time on`,
    command: `kubectl logs ${pod} -c ${shellWord(detail?.container ?? "", "CONTAINER")} -n ${ns}`,
  }),
};

export const remedyForCause = (ledger: Ledger, cause: Cause): Advice | undefined =>
  FOR_CAUSE[cause.code](cause, wordsFor(ledger, cause));

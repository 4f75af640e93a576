import { DEFAULT_CLUSTER } from "@jobclock/engine";
import { type Command, InvalidArgumentError } from "commander";

const NAMESPACE = /^[a-z0-9]([-a-z0-9]*[a-z0-9])?$/;

export function parseNamespaces(text: string, earlier: string[] = []): string[] {
  const names = text.split(",");
  if (names.every((name) => NAMESPACE.test(name))) return [...earlier, ...names];
  throw new InvalidArgumentError("write the names of namespaces, with commas between them");
}

export function parseNamespace(text: string): string {
  if (NAMESPACE.test(text)) return text;
  throw new InvalidArgumentError("write the name of a namespace");
}

function parseClusterName(text: string): string {
  if (/^[\w.:@/-]{1,253}$/.test(text)) return text;
  throw new InvalidArgumentError("write a name of letters, digits and _.:@/-");
}

export const addConnectOptions = (command: Command): Command =>
  command
    .option("--kubeconfig <file>", "the kubeconfig (default: KUBECONFIG, ~/.kube/config, or the pod's service account)")
    .option("--context <name>", "the kubeconfig's context (default: its current one)");

export const addRecorderOptions = (command: Command): Command =>
  addConnectOptions(command)
    .option("-n, --namespace <names>", "record only these namespaces (repeatable; default: all)", parseNamespaces)
    .option("--cluster <name>", "the cluster's name in the log", parseClusterName, DEFAULT_CLUSTER)
    .option(
      "--lease-namespace <name>",
      "with Kafka, where recorders elect their leader (default: the context's)",
      parseNamespace,
    );

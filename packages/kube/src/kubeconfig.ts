import { existsSync, readFileSync } from "node:fs";
import { delimiter, dirname, join, resolve } from "node:path";
import { UserError } from "@jobclock/engine";
import { KubeConfig } from "@kubernetes/client-node/dist/config.js";
import { CORE_SCHEMA, loadAll, mergeTag } from "js-yaml";
import { type ClusterFields, type UserFields, wholeUser, withExecInfo } from "./kubeconfig-user.ts";
import { proxyFromEnvironment } from "./proxy.ts";

export interface ConnectOptions {
  kubeconfig?: string | undefined;
  context?: string | undefined;
}

interface FileContent {
  users: { user?: UserFields }[];
  clusters: { cluster: ClusterFields }[];
}

function readFile(path: string): KubeConfig {
  const config = new KubeConfig();
  try {
    // As for kubectl, the last of two equal keys wins.
    const options = { schema: CORE_SCHEMA.withTags(mergeTag), json: true };
    const [content] = loadAll(readFileSync(path, "utf8"), options) as FileContent[];
    if (!content) return config;
    config.loadFromString(JSON.stringify(content));
    const folder = dirname(resolve(path));
    config.makePathsAbsolute(folder);
    config.users = config.users.map((user, index) => wholeUser(user, content.users[index]?.user, folder));
    config.clusters = config.clusters.map((cluster, index) => ({
      ...cluster,
      fields: content.clusters[index]?.cluster,
    }));
    return config;
  } catch (error) {
    // The lines after the first quote the file, which holds credentials.
    const [problem = ""] = (error as Error).message.split("\n");
    throw new UserError(`cannot read the kubeconfig ${path}: ${problem.replace(/:$/, "")}`);
  }
}

/** Finds the cluster as kubectl does. Among several files the first to name a thing wins, and missing ones are skipped. */
export function loadKubeConfig({ kubeconfig, context }: ConnectOptions): KubeConfig {
  // Node's homedir() throws for a user with no HOME and no entry in /etc/passwd, as in a container.
  const home = process.env.HOME ?? process.env.USERPROFILE ?? "/";
  const usual = (process.env.KUBECONFIG || join(home, ".kube", "config")).split(delimiter);
  const paths = kubeconfig === undefined ? usual.filter((path) => existsSync(path)) : [kubeconfig];
  const files = paths.map(readFile);
  const config = new KubeConfig();
  config.loadFromOptions({
    clusters: files.flatMap((file) => file.clusters),
    users: files.flatMap((file) => file.users),
    contexts: files.flatMap((file) => file.contexts),
    currentContext: context ?? files.find((file) => file.currentContext)?.currentContext ?? "",
  });
  if (config.contexts.length === 0 && context === undefined && process.env.KUBERNETES_SERVICE_HOST) {
    config.loadFromCluster();
  }

  if (config.contexts.length === 0) {
    const where = (kubeconfig === undefined ? usual : paths).join(", ");
    throw new UserError(`no cluster is set up in ${where}: name a kubeconfig with --kubeconfig or KUBECONFIG`);
  }
  if (!config.getContextObject(config.currentContext)) {
    const problem = config.currentContext ? `no context named ${config.currentContext}` : "no current context";
    const names = config.contexts.map(({ name }) => name).join(", ");
    throw new UserError(`the kubeconfig has ${problem}: give --context one of ${names}`);
  }
  const cluster = config.getCurrentCluster();
  if (!cluster || !/^https?:\/\//.test(cluster.server) || !URL.canParse(cluster.server)) {
    throw new UserError(`the kubeconfig's context ${config.currentContext} names no cluster with an https:// server`);
  }
  // As with kubectl, plain HTTP (such as `kubectl proxy`) works and is sent no credentials.
  const isPlain = cluster.server.startsWith("http:");
  // The library applies a cluster's certificate authority only if there is a user.
  const user = config.getCurrentUser() ?? { name: config.getContextObject(config.currentContext)?.user ?? "" };
  const proxyUrl = cluster.proxyUrl || proxyFromEnvironment(cluster.server);
  config.users = isPlain ? [] : [withExecInfo(user, cluster)];
  config.clusters = [{ ...cluster, proxyUrl, skipTLSVerify: isPlain || cluster.skipTLSVerify }];
  return config;
}

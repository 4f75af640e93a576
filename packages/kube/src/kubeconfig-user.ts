// What kubectl does for a kubeconfig's user, and the Kubernetes library does not.
import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import { UserError } from "@jobclock/engine";
import type { Cluster, User } from "@kubernetes/client-node/dist/config_types.js";

/** The fields of the file that the library drops. */
export interface UserFields {
  tokenFile?: string;
  "as-uid"?: string;
  "as-groups"?: string[];
  "as-user-extra"?: Record<string, string[]>;
}

export interface ClusterFields {
  extensions?: { name: string; extension: unknown }[];
}

export type WholeUser = User & { fields?: UserFields };
export type WholeCluster = Cluster & { fields?: ClusterFields };

/** Paths are relative to the file that has them. */
export function wholeUser(user: User, fields: UserFields | undefined, folder: string): WholeUser {
  const whole = { ...user, fields };
  if (fields?.tokenFile)
    return { ...whole, authProvider: { config: { tokenFile: resolve(folder, fields.tokenFile) } } };
  const command = user.exec?.command;
  return command?.includes("/") ? { ...whole, exec: { ...user.exec, command: resolve(folder, command) } } : whole;
}

function authorityOf({ caData, caFile }: Cluster): string | undefined {
  try {
    return caFile ? readFileSync(caFile, "base64") : caData;
  } catch (error) {
    throw new UserError(`cannot read the kubeconfig's certificate authority: ${(error as Error).message}`);
  }
}

const clusterInfoOf = (cluster: WholeCluster) => ({
  server: cluster.server,
  "tls-server-name": cluster.tlsServerName,
  "insecure-skip-tls-verify": cluster.skipTLSVerify || undefined,
  "certificate-authority-data": authorityOf(cluster),
  "proxy-url": cluster.proxyUrl,
  config: cluster.fields?.extensions?.find(({ name }) => name === "client.authentication.k8s.io/exec")?.extension,
});

/** Tells an exec plugin what is asked of it, and with `provideClusterInfo` for which cluster. */
export function withExecInfo(user: WholeUser, cluster: WholeCluster): WholeUser {
  if (!user.exec?.command) return user;
  const { apiVersion, env, provideClusterInfo } = user.exec;
  const spec = { interactive: false, cluster: provideClusterInfo ? clusterInfoOf(cluster) : undefined };
  const value = JSON.stringify({ apiVersion, kind: "ExecCredential", spec });
  return { ...user, exec: { ...user.exec, env: [...(env ?? []), { name: "KUBERNETES_EXEC_INFO", value }] } };
}

/** Beside `Impersonate-User`, which the library sends. */
export function impersonationHeadersOf(user: WholeUser | null): Record<string, string | string[]> {
  const { "as-uid": uid, "as-groups": groups, "as-user-extra": extra } = user?.fields ?? {};
  const headers: Record<string, string | string[]> = {};
  if (uid) headers["Impersonate-Uid"] = String(uid);
  if (groups?.length) headers["Impersonate-Group"] = groups;
  for (const [key, values] of Object.entries(extra ?? {}))
    headers[`Impersonate-Extra-${encodeURIComponent(key)}`] = values;
  if (Object.keys(headers).length > 0 && !user?.impersonateUser) {
    throw new UserError(
      `the kubeconfig's user ${user?.name} has as-uid, as-groups or as-user-extra, which need "as" too`,
    );
  }
  return headers;
}

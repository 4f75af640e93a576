import type { KubeObject, ObjectRecord } from "@jobclock/engine";
import type { Resource } from "@jobclock/kube";
import { slim } from "../redact/slim.ts";
import type { Kind } from "./watched-kinds.ts";

/** The items of a list do not say what they are. */
export function listed(cluster: string, atMs: number, { apiVersion }: Resource, { kind }: Kind, items: KubeObject[]) {
  const objects = items.flatMap((item) => slim({ ...item, apiVersion, kind }) ?? []);
  return objects.map((object): ObjectRecord => ({ type: "LISTED", cluster, atMs, object }));
}

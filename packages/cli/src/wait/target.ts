import { adapterOf, KINDS, type KubeObject, UserError } from "@jobclock/engine";
import { slim } from "@jobclock/ingest";
import { type Kind, WATCHED_KINDS } from "@jobclock/ingest/watch";
import { type ApiClient, Discovery, pathOf, retrying } from "@jobclock/kube";

/** A pod with no owner is a workload too. */
const TARGET_KINDS: Kind[] = [...KINDS, ...WATCHED_KINDS.filter(({ kind }) => kind === "Pod")];

export interface Target {
  /** More than one where groups share a kind's name. */
  kinds: Kind[];
  name: string;
}

/** Reads `job/train` as kubectl does, also with a plural or a group: `jobs.batch/train`. */
export function parseTarget(text: string): Target {
  const [, resource, group, name] = /^([a-z]+)(?:\.([a-z0-9.-]+))?\/([a-z0-9][a-z0-9.-]*)$/i.exec(text) ?? [];
  if (!resource || !name) throw new UserError(`"${text}" is not KIND/NAME, such as job/train`);
  const kinds = TARGET_KINDS.filter(
    (known) =>
      [known.kind.toLowerCase(), known.plural].includes(resource.toLowerCase()) &&
      (group ?? known.group) === known.group,
  );
  if (kinds.length) return { kinds, name };
  const names = new Set(TARGET_KINDS.map(({ kind }) => kind.toLowerCase()));
  throw new UserError(`jobclock knows no kind ${text.split("/")[0]}: it knows ${[...names].join(", ")}`);
}

/** The object of that name, under the first of its kinds that has one. */
export async function findTarget(
  api: ApiClient,
  { kinds, name }: Target,
  namespace: string,
  signal: AbortSignal,
): Promise<KubeObject> {
  const discovery = new Discovery(api, undefined, signal);
  let isServed = false;
  for (const kind of kinds) {
    const resource = await retrying(() => discovery.find(kind), signal);
    const found =
      resource && slim(await retrying(() => api.find(pathOf(resource, namespace, name), { signal }), signal));
    if (found) return found;
    isServed ||= resource !== undefined;
  }
  const kind = kinds[0]?.kind;
  throw new UserError(isServed ? `there is no ${kind} ${namespace}/${name}` : `the cluster has no kind ${kind}`);
}

/** Only what can be part of this workload, since a pipeline's account often may read little else. */
export function kindsToWatch(root: KubeObject): Kind[] {
  const adapter = adapterOf(root);
  const parts = ["pods", "events", "workloads.kueue.x-k8s.io", ...(adapter?.parts ?? [])];
  const isPart = ({ plural, group }: Kind) => parts.includes(group.includes(".") ? `${plural}.${group}` : plural);
  return WATCHED_KINDS.filter((kind) => kind === adapter || isPart(kind));
}

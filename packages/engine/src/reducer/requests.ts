import { isSameJson } from "../model/collections.ts";
import type { Amounts } from "../model/neighbours.ts";
import type { Pod } from "../model/pod.ts";
import { amountOf, isAccelerator } from "../model/quantity.ts";

type Spec = NonNullable<Pod["spec"]>;
type Resources = NonNullable<Spec["containers"]>[number]["resources"];

const sum = (a: number, b: number) => a + b;

/** The pods of a workload come together and ask for the same, so they share one object, which nobody changes. */
let lastTotal: Amounts | undefined;

/** As the scheduler counts: what runs side by side adds up, and an init container needs no more than the largest. */
export function requestsOf({ containers = [], initContainers = [], resources, overhead }: Spec): Amounts | undefined {
  let total: Amounts | undefined;
  const put = (resource: string, quantity: string | number | undefined, combine: typeof sum) => {
    const amount = amountOf(resource, quantity);
    if (!amount) return;
    total ??= {};
    total[resource] = combine(total[resource] ?? 0, amount);
  };
  const add = ({ requests, limits }: Resources = {}, combine: typeof sum) => {
    for (const resource in requests) put(resource, requests[resource], combine);
    // A limit stands for a request that is left out.
    for (const resource in limits) if (requests?.[resource] === undefined) put(resource, limits[resource], combine);
  };
  for (const container of containers) add(container.resources, sum);
  for (const container of initContainers) if (container.restartPolicy) add(container.resources, sum);
  for (const container of initContainers) if (!container.restartPolicy) add(container.resources, Math.max);
  if (resources) add({ requests: resources.requests }, Math.max);
  if (overhead) add({ requests: overhead }, sum);
  if (total && isSameJson(total, lastTotal)) return lastTotal;
  lastTotal = total ?? lastTotal;
  return total;
}

export function acceleratorsIn(requests: Amounts | undefined): Amounts | undefined {
  let held: Amounts | undefined;
  for (const resource in requests) {
    if (!isAccelerator(resource)) continue;
    held ??= {};
    held[resource] = requests[resource] ?? 0;
  }
  return held;
}

export const acceleratorsOf = (spec: Spec): Amounts | undefined => acceleratorsIn(requestsOf(spec));

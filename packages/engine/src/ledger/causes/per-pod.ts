import { getOrAdd } from "../../model/collections.ts";
import type { PodLife } from "../pods/pod-life.ts";

/**
 * Works something out once for each pod and key. A pod that restarts has as many waits as records, and to read all its
 * records for each wait would cost their square. A `PodLife` lasts for one ledger, so nothing here can go stale.
 */
export function oncePerPod<Value extends object, Key = void>(
  make: (pod: PodLife, key: Key) => Value,
): (pod: PodLife, key: Key) => Value {
  return (pod, key) => {
    pod.workedOut ??= new Map();
    const made = getOrAdd(pod.workedOut, make, () => new Map()) as Map<Key, Value>;
    return getOrAdd(made, key, () => make(pod, key));
  };
}

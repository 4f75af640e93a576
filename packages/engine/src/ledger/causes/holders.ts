import type { Demand } from "../../context/demand.ts";
import { HOLDERS_LISTED_MAX } from "../../context/limits.ts";
import type { Culprit } from "../../model/causes.ts";
import type { Period } from "../../model/ledger.ts";
import type { Holder, Survey } from "../../model/neighbours.ts";
import { overlapMs } from "../../model/spans.ts";
import { isCurrent, type Scene } from "./why.ts";

const periodOf = ({ fromMs, toMs = Infinity }: { fromMs: number; toMs?: number }): Period => ({ fromMs, toMs });

export const surveyFor = ({ neighbours }: Scene, { key }: Demand, period: Period): Survey | undefined =>
  neighbours.surveys?.find((survey) => survey.key === key && overlapMs(periodOf(survey), period) > 0);

/** Those who held during a wait, or who hold now if it lasts. */
export function holdingIn(scene: Scene, survey: Survey | undefined, wait: Period): Holder[] {
  const period = isCurrent(scene, wait) ? { fromMs: wait.toMs - 1, toMs: wait.toMs } : wait;
  return survey?.holders.filter((holder) => overlapMs(periodOf(holder), period) > 0) ?? [];
}

/** The holders as workloads, or as pods where they belong to none. The largest first. */
export function holdersIn(scene: Scene, survey: Survey | undefined, wait: Period): Culprit[] {
  const culprits = new Map<string, Culprit>();
  for (const { uid, namespace, name, node, workload, dueAtMs } of holdingIn(scene, survey, wait)) {
    const key = workload?.uid ?? uid;
    const known = culprits.get(key);
    if (known) {
      if (known.node !== node) known.node = undefined;
      continue;
    }
    const untilMs = isCurrent(scene, wait) && (dueAtMs ?? 0) > wait.toMs ? dueAtMs : undefined;
    culprits.set(key, {
      kind: workload?.kind ?? "Pod",
      namespace,
      name: workload?.name ?? name,
      node,
      holds: true,
      untilMs,
    });
  }
  const all = [...culprits.values()];
  const isWhole = !survey?.hasMoreHolders && all.length <= HOLDERS_LISTED_MAX;
  return isWhole ? all : all.slice(0, HOLDERS_LISTED_MAX).map((culprit) => ({ ...culprit, amongOthers: true }));
}

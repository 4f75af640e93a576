import { ofKind } from "../../context/adapter.ts";
import { deviceClaim } from "../../context/claims.ts";
import { compareText } from "../../model/collections.ts";
import type { AcceleratorUse, Attempt, Interval, State } from "../../model/ledger.ts";
import type { Amounts } from "../../model/neighbours.ts";
import { doubt, overlapping } from "../../model/spans.ts";
import type { PodLife } from "../pods/pod-life.ts";
import type { LostAttempt } from "./lost-work.ts";
import type { Scene } from "./why.ts";

type Use = Pick<AcceleratorUse, "fromMs" | "toMs" | "use" | "lostTo">;

/** An accelerator works only while both its pod and the workload run. */
function useIn(pod: State, workload: State): AcceleratorUse["use"] {
  if (pod === "running" && workload === "running") return "running";
  const mayRun = (state: State) => state === "running" || state === "unknown";
  return mayRun(pod) && mayRun(workload) ? "unknown" : "idle";
}

function usesOf({ view }: Scene, { spans, placedAtMs = 0 }: PodLife, intervals: Interval[]): Use[] {
  const uses: Use[] = [];
  for (const part of doubt(spans, view.gaps)) {
    for (const interval of overlapping(intervals, part)) {
      const fromMs = Math.max(part.fromMs, interval.fromMs, placedAtMs);
      const toMs = Math.min(part.toMs, interval.toMs);
      const use = useIn(part.state, interval.state);
      const last = uses.at(-1);
      if (last?.use === use && last.toMs === fromMs) last.toMs = toMs;
      else if (toMs > fromMs) uses.push({ fromMs, toMs, use });
    }
  }
  return uses;
}

function withLosses(uses: Use[], attempts: LostAttempt[]): Use[] {
  const lost = attempts
    .flatMap(({ periods, loss }) => periods.map((period) => ({ ...period, lostTo: loss.code })))
    .sort((a, b) => a.fromMs - b.fromMs);
  return uses.flatMap((whole) => {
    const parts: Use[] = [];
    let { fromMs } = whole;
    for (const loss of whole.use === "running" ? overlapping(lost, whole) : []) {
      const toMs = Math.min(loss.toMs, whole.toMs);
      parts.push(
        { ...whole, fromMs, toMs: loss.fromMs },
        { ...whole, fromMs: Math.max(fromMs, loss.fromMs), toMs, lostTo: loss.lostTo },
      );
      fromMs = toMs;
    }
    return [...parts, { ...whole, fromMs }].filter((part) => part.fromMs < part.toMs);
  });
}

/** By pod, its devices from DRA claims, under their class. A claim that pods share counts for the first of them. */
function claimedDevices({ view, neighbours }: Scene): Map<PodLife, Amounts> {
  const devices = new Map<PodLife, Amounts>();
  const claims = new Map(ofKind(deviceClaim, neighbours.context).map((claim) => [claim.name, claim]));
  const takenToMs = new Map<string, number>();
  for (const pod of claims.size ? view.pods.toSorted((a, b) => (a.placedAtMs ?? 0) - (b.placedAtMs ?? 0)) : []) {
    for (const name of pod.facts.head?.placement?.deviceClaims ?? []) {
      const snapshots = claims.get(name)?.history.map(({ snapshot }) => snapshot) ?? [];
      if (pod.placedAtMs === undefined || pod.placedAtMs < (takenToMs.get(name) ?? 0)) continue;
      takenToMs.set(name, pod.ending?.atMs ?? Infinity);
      const total = devices.get(pod) ?? {};
      for (const [deviceClass, count] of Object.entries(
        snapshots.find(({ allocated }) => allocated)?.allocated ?? snapshots[0]?.asked ?? {},
      )) {
        total[deviceClass] = count + (Object.hasOwn(total, deviceClass) ? (total[deviceClass] as number) : 0);
      }
      devices.set(pod, total);
    }
  }
  return devices;
}

/** A pod holds its accelerators from its placement until it stops counting. */
export function acceleratorUseOf(scene: Scene, intervals: Interval[], lost: LostAttempt[]) {
  const gpuMsByPod = new Map<string, Attempt["gpuMs"]>();
  const merged = new Map<string, AcceleratorUse>();
  const lostByPod = Map.groupBy(lost, ({ pod }) => pod);
  const models = new Map(scene.neighbours.hosts?.map(({ name, model }) => [name, model]));
  const claimed = claimedDevices(scene);
  for (const pod of scene.view.pods) {
    const own = pod.facts.head?.placement?.accelerators;
    const amounts = claimed.has(pod) ? { ...own, ...claimed.get(pod) } : own;
    if (!amounts || pod.placedAtMs === undefined) continue;
    const { node = "" } = pod;
    const attempts = lostByPod.get(pod);
    const uses = attempts ? withLosses(usesOf(scene, pod, intervals), attempts) : usesOf(scene, pod, intervals);
    const gpuMs = { running: 0, lost: 0, idle: 0, unknown: 0 };
    gpuMsByPod.set(pod.facts.uid, gpuMs);
    for (const [resource, held] of Object.entries(amounts)) {
      for (const { fromMs, toMs, use, lostTo } of uses) {
        gpuMs[use] += held * (toMs - fromMs);
        if (lostTo) gpuMs.lost += held * (toMs - fromMs);
        const key = `${fromMs} ${toMs} ${use} ${resource} ${node} ${lostTo}`;
        const amount = held + (merged.get(key)?.amount ?? 0);
        merged.set(key, { resource, node, use, fromMs, toMs, amount, model: models.get(node), lostTo });
      }
    }
  }
  return { accelerators: [...merged].sort(([a], [b]) => compareText(a, b)).map(([, use]) => use), gpuMsByPod };
}

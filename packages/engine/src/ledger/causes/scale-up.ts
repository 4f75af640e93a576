import { type ScaleUp, scaleUpIn } from "../../context/messages/autoscaler.ts";
import type { CauseCode } from "../../model/causes.ts";
import type { PodFacts } from "../../model/facts.ts";
import type { Period } from "../../model/ledger.ts";
import { clip, type Span } from "../../model/spans.ts";
import { happenings } from "../tree.ts";
import { cutAt, type Explained, type Scene, tenseOf, type Why } from "./why.ts";

type Dated = ScaleUp & { fromMs: number };

/** A new node would not end a wait for any other cause. */
const MENDED_BY_A_NODE = new Set<CauseCode | undefined>([
  "no-room",
  "fragmented",
  "too-big",
  "no-matching-node",
  "tainted",
  "cordoned",
  "spread",
  "device-claim",
  undefined,
]);

function scaleUpsFor(pod: PodFacts): Dated[] {
  // Karpenter refuses under the scheduler's own reason.
  const events = [...happenings(pod, "explain"), ...happenings(pod, "reject")].sort((a, b) => a.atMs - b.atMs);
  const scaleUps: Dated[] = [];
  for (const { atMs, message } of events) {
    const scaleUp = scaleUpIn(message);
    const before = scaleUps.at(-1);
    if (!scaleUp) continue;
    // While a group backs off after a failure, that failure is still the reason.
    const isAftermath =
      before?.outcome === "failed" && scaleUp.outcome === "failed" && scaleUp.detail?.startsWith("in backoff");
    if (!isAftermath) scaleUps.push({ ...scaleUp, fromMs: atMs });
  }
  return scaleUps;
}

export const wasNodeComing = (pod: PodFacts, untilMs: number): boolean =>
  scaleUpsFor(pod).some(({ outcome, fromMs }) => outcome !== "unfit" && fromMs <= untilMs);

const capitalised = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);

function whyDuring(
  scene: Scene,
  period: Period,
  { by, outcome, detail }: ScaleUp,
  otherwise: Why | undefined,
): Why | undefined {
  const t = tenseOf(scene, period);
  if (outcome === "coming") {
    const summary = `${capitalised(by)} ${t("is", "was")} bringing a node${detail ? `: ${detail}` : ""}.`;
    return { code: "scaling-up", side: "cluster", summary, by: [], detail: { autoscaler: by } };
  }
  // The cluster autoscaler says that no new node would fit of every pod that waits for a fixed pool, or has a typo.
  const explainsMore = !otherwise || (by === "Karpenter" && otherwise.side !== "workload");
  if (outcome === "unfit" && !explainsMore) return otherwise;
  const reason = detail ?? (outcome === "unfit" ? "none that it could bring would fit" : undefined);
  const summary = `${capitalised(by)} ${t("cannot", "could not")} bring a node${reason ? `: ${reason}` : ""}.`;
  const holders = otherwise?.by.filter(({ holds }) => holds) ?? [];
  return {
    code: "scale-up-failed",
    side: "cluster",
    summary,
    by: holders,
    detail: { autoscaler: by, resource: otherwise?.detail?.resource },
  };
}

const isMendedByANode = (why: Why | undefined): boolean =>
  MENDED_BY_A_NODE.has(why?.code) && !(why?.code === "device-claim" && why.side === "workload");

/** From an autoscaler's first word on a pod, the wait is for that autoscaler. `otherwise` gives the causes without it. */
export function withScaleUps(
  scene: Scene,
  whole: Span,
  pod: PodFacts,
  otherwise: (part: Span) => Explained[],
): Explained[] {
  const scaleUps = pod.events ? scaleUpsFor(pod) : [];
  return cutAt<{ fromMs: number } | Dated>(whole, [{ fromMs: 0 }, ...scaleUps]).flatMap(({ entry, fromMs, toMs }) =>
    otherwise(clip(whole, fromMs, toMs)).map((part) =>
      "outcome" in entry && isMendedByANode(part.why)
        ? { ...part, why: whyDuring(scene, part, entry, part.why) }
        : part,
    ),
  );
}

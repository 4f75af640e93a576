import { REACTION_MS_MAX } from "../../model/limits.ts";
import { clip, isEmpty, lengthOf, overlapping, type Span } from "../../model/spans.ts";
import type { PodLife } from "../pods/pod-life.ts";
import { blamer } from "./blame.ts";
import { awaitedVolume } from "./claims.ts";
import { whyNodeLost, whyNotScheduled, whySetupFailed, whyStuck } from "./on-node.ts";
import { approval, whyQueued } from "./queued.ts";
import { quotesAbout, quotesOfOwners, requoted } from "./quotes.ts";
import { whyRefused } from "./refused.ts";
import { withScaleUps } from "./scale-up.ts";
import { whyStarting } from "./starting.ts";
import { whyUnschedulable } from "./unschedulable.ts";
import type { Explained, Piece, Scene, Why } from "./why.ts";

type Answer = Explained[] | Why | undefined;

/** By reason, or else by state. */
const ABOUT_A_POD: Record<string, (scene: Scene, part: Span, pod: PodLife) => Answer> = {
  Unschedulable: (scene, whole, pod) =>
    withScaleUps(scene, whole, pod.facts, (part) => whyUnschedulable(scene, part, pod)),
  NotScheduled: whyNotScheduled,
  NodeSetupFailed: whySetupFailed,
  NodeLost: whyNodeLost,
  stuck: whyStuck,
  starting: (scene, part, pod) => awaitedVolume(scene, part, pod) ?? whyStarting(scene, part, pod),
};

const ABOUT_THE_WORKLOAD: Record<string, (scene: Scene, part: Span) => Answer> = {
  PodCreateFailed: whyRefused,
  Approval: approval,
  queued: whyQueued,
};

function ruleIn<Rule>(rules: Record<string, Rule>, { state, reason = "" }: Span): Rule | undefined {
  if (state === "unknown") return undefined;
  return Object.hasOwn(rules, reason) ? rules[reason] : rules[state];
}

function answered(part: Span, answer: Answer): Piece[] {
  const parts = Array.isArray(answer) ? answer : [{ fromMs: part.fromMs, toMs: part.toMs, why: answer }];
  return parts.map(({ fromMs, toMs, why }) => Object.assign(clip(part, fromMs, toMs), { why, cause: why?.code }));
}

/** A workload's timeline, cut wherever the words or the cause change. */
export function piecesOf(scene: Scene, timeline: Span[]): Piece[] {
  const { view } = scene;
  const life = { fromMs: view.tree.root.createdAtMs, toMs: view.untilMs };
  const blame = blamer(view);
  return overlapping(timeline, life).flatMap((claim): Piece[] => {
    const whole = clip(claim, life.fromMs, life.toMs);
    if (isEmpty(whole)) return [];
    const ofWorkload = ruleIn(ABOUT_THE_WORKLOAD, whole);
    if (ofWorkload)
      return requoted(whole, quotesOfOwners(view.tree, whole)).flatMap((part) =>
        answered(part, ofWorkload(scene, part)),
      );
    const ofPod = ruleIn(ABOUT_A_POD, whole);
    if (!ofPod || (whole.state === "starting" && lengthOf(whole) <= REACTION_MS_MAX)) return [whole];
    return blame(whole).flatMap(({ part, pod }) =>
      pod
        ? requoted(part, quotesAbout(pod, part)).flatMap((quoted) => answered(quoted, ofPod(scene, quoted, pod)))
        : part,
    );
  });
}

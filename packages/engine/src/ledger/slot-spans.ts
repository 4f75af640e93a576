import { clip, type Span, strongest } from "../model/spans.ts";
import { earliest } from "../model/time.ts";
import { betweenAttempts } from "./between-attempts.ts";
import type { Holds } from "./holds.ts";
import type { Setting } from "./setting.ts";
import { nameOfSlot, type SlotLife } from "./slots.ts";
import type { Owner } from "./tree.ts";

/** The holds that cover less than the whole workload, by the pod's UID or the owner that they cover. */
export type PartialHolds = Map<Owner | string, Holds["partial"]>;

/** A hold on one pod, or on one owner, stops nothing that is seen to run. */
function underHolds(claims: Span[], { attempts, askedBy }: SlotLife, partial: PartialHolds): Span[] {
  const covering = new Set<Owner | string>(attempts.map((pod) => pod.facts.uid));
  for (let owner of [...askedBy, ...attempts.map((pod) => pod.parent)] as (Owner | undefined)[]) {
    for (; owner; owner = owner.parent) covering.add(owner);
  }
  const holds = [...covering].flatMap((covered) => partial.get(covered)?.flatMap(({ spans }) => spans) ?? []);
  if (!holds.length) return claims;
  const isHold = new Set(holds);
  return strongest([...holds, ...claims], (claim) => (claim.state === "running" ? 0 : isHold.has(claim) ? 1 : 2));
}

/** One slot's claims. Where its pods overlap, the newest stands for it. */
export function slotSpans(setting: Setting, slot: SlotLife, partial: PartialHolds): Span[] {
  const { attempts } = slot;
  const own = betweenAttempts(setting, slot, undefined, attempts[0]);
  for (const [index, pod] of attempts.entries()) {
    const isDone = setting.tree.root.adapter?.runOnce && pod.ending?.succeeded;
    const next = isDone ? undefined : attempts[index + 1];
    // An inferred pod cannot outlive its owner's success, and nothing that a pod does after it is the workload's.
    const toMs = earliest([next?.createdAtMs, setting.rosters.get(pod.parent)?.succeededAtMs]) ?? Infinity;
    for (const part of pod.spans) own.push(clip(part, 0, toMs));
    own.push(...betweenAttempts(setting, slot, pod, next));
    if (isDone) break;
  }
  const claims = partial.size ? underHolds(own, slot, partial) : own;
  const name = nameOfSlot(slot);
  for (const claim of claims) {
    claim.slot = name;
    // Within a pod, `unknown` yields to any evidence. Between pods it does not.
    if (claim.reason === "PodGone" && claim.weak && !claim.evidence)
      claim.weak = !setting.gang && attempts.length === 0;
  }
  return claims;
}

// Every sentence that names others is a fixed part and a list, so that it can be written again without some of them.

import type { Cause, Culprit, LostWork } from "../../model/causes.ts";
import { formatInstant, latest } from "../../model/time.ts";
import { listed, plural } from "../../model/words.ts";

/** The name and namespace of one whom the reader may not see. */
export const HIDDEN = "";

export const nameOf = ({ kind, namespace, name }: Culprit): string =>
  `${kind === "Pod" ? "pod" : kind} ${namespace ? `${namespace}/` : ""}${name}`;

export function namesOf(culprits: Culprit[], namedMax: number, describe = nameOf): string {
  const shown = culprits.filter(({ name }) => name !== HIDDEN);
  const words = shown.slice(0, namedMax).map(describe);
  const hidden = culprits.filter(({ name }) => name === HIDDEN);
  if (culprits.some(({ amongOthers }) => amongOthers)) {
    return words.length ? listed([...words, "others"]) : "workloads in other namespaces";
  }
  if (shown.length > words.length) words.push(`${shown.length - words.length} more`);
  if (hidden.length)
    words.push(
      `${plural(hidden.length, hidden.every(({ kind }) => kind === "Pod") ? "pod" : "workload")} in other namespaces`,
    );
  return listed(words);
}

const HOLDERS_NAMED_MAX = 3;

function clockTime(atMs: number, nowMs: number): string {
  const text = formatInstant(Math.ceil(atMs / 60_000) * 60_000);
  const day = text.slice(0, 10);
  return `${formatInstant(nowMs).startsWith(day) ? "" : `${day} `}${text.slice(11, 16)} UTC`;
}

function objectHeld({ code, detail, nowMs }: Omit<Cause, "message">): string {
  if (code === "fragmented") return "the rest";
  if (code === "device-claim") return `the devices that it ${nowMs === undefined ? "needed" : "needs"}`;
  if (code === "quota" || code === "queue-full") return "the quota";
  return code === "no-room"
    ? `what it ${nowMs === undefined ? "needed" : "needs"}`
    : `the ${detail?.resource ?? "room"} on the present nodes`;
}

export function withMessage(cause: Omit<Cause, "message">): Cause {
  const { summary, by, nowMs } = cause;
  const holders = by.filter(({ holds }) => holds);
  if (!holders.length) return { ...cause, message: summary };
  const names = namesOf(holders, HOLDERS_NAMED_MAX).replace(/^\w/, (letter) => letter.toUpperCase());
  const verb = nowMs === undefined ? "held" : holders.length === 1 && !holders[0]?.amongOthers ? "holds" : "hold";
  const dueAtMs = holders.every(({ untilMs, amongOthers }) => untilMs && !amongOthers)
    ? latest(holders.map(({ untilMs }) => untilMs))
    : undefined;
  const until = dueAtMs && nowMs ? `, until ${clockTime(dueAtMs, nowMs)} at the latest` : "";
  return { ...cause, message: `${summary} ${names} ${verb} ${objectHeld(cause)}${until}.` };
}

export function withLossMessage(loss: Omit<LostWork, "message" | "when">): LostWork {
  const { summary, code, by } = loss;
  const when = code === "preempted" && by.length ? `${summary} for ${namesOf(by, HOLDERS_NAMED_MAX)}` : summary;
  return { ...loss, when, message: `The work was lost when ${when}.` };
}

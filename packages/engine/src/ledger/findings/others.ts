import { ofKind } from "../../context/adapter.ts";
import { cronSchedule } from "../../context/cron-job.ts";
import { dueTimesIn } from "../../context/schedule.ts";
import { spellsOf } from "../../context/spells.ts";
import { sumOf } from "../../model/collections.ts";
import { formatMs } from "../../model/duration.ts";
import { isAccelerator } from "../../model/quantity.ts";
import { lengthOf, overlapping } from "../../model/spans.ts";
import { plural } from "../../model/words.ts";
import { naming } from "../causes/hide.ts";
import type { Rule } from "./rule.ts";

export { hideNeighbours, hideOtherNamespaces } from "../causes/hide.ts";

const gpusHeldBy: Rule = ({ ledger, facts }) => {
  const surveys = facts.neighbours?.surveys?.filter(({ resource = "" }) => isAccelerator(resource)) ?? [];
  return [...Map.groupBy(surveys, ({ resource = "" }) => resource)].flatMap(([resource, own]) => {
    const waits = ledger.intervals.filter(
      ({ cause = "", message }) =>
        /^(no-room|fragmented|scaling-up|scale-up-failed)$/.test(cause) &&
        message?.includes(`Insufficient ${resource}`),
    );
    const inTheWay = own
      .flatMap(({ holders }) => holders)
      .filter(({ fromMs, toMs = Infinity }) => overlapping(waits, { fromMs, toMs }).length);
    const pods = new Map(
      inTheWay.map(({ uid, namespace, name, node, amount }) => [uid, { kind: "Pod", namespace, name, node, amount }]),
    );
    const amongOthers = own.some(({ hasMoreHolders }) => hasMoreHolders) || undefined;
    const culprits = [...pods.values()].map((pod) => (amongOthers ? { ...pod, amongOthers } : pod));
    const lead = `It waited ${formatMs(sumOf(waits, lengthOf))} for ${resource}, held on the nodes that it could use by`;
    return culprits.length ? [naming("gpus-held-by", lead, culprits)] : [];
  });
};

const preempted: Rule = ({ ledger, facts, view }) => {
  const waits = ledger.intervals.filter(({ state, reason }) => state === "queued" && reason === "Preempted");
  if (!waits.length) return [];
  const uids = new Set(waits.map(({ message }) => view.tree.kinds.preemptorIn(message)));
  const culprits = facts.neighbours?.preemptors?.flatMap(({ uid, ...culprit }) => (uids.has(uid) ? culprit : [])) ?? [];
  const count = waits.filter(({ fromMs }, index) => waits[index - 1]?.toMs !== fromMs).length;
  const lead = `Kueue preempted it ${count === 1 ? "once" : `${count} times`}, which cost ${formatMs(sumOf(waits, lengthOf))} in the queue`;
  return [
    culprits.length
      ? naming("preempted", `${lead}, to make room for`, culprits)
      : { code: "preempted", message: `${lead}.` },
  ];
};

/** A CronJob names its Jobs after their minute, and does not wait for one that was made by hand. */
const SCHEDULED_SUFFIX = /^-\d{5,}$/;

const missedRuns: Rule = ({ ledger, facts }) => {
  const [cronJob] = ofKind(cronSchedule, facts.neighbours?.context);
  if (!cronJob || !SCHEDULED_SUFFIX.test(ledger.name.replace(cronJob.name, ""))) return [];
  const { createdAtMs, drawnToMs } = ledger;
  const skipped = spellsOf(cronJob).flatMap(({ fromMs, toMs, snapshot }) => {
    const { schedule, timeZone, skipsWhileActive, startingDeadlineSeconds = Infinity } = snapshot;
    const period = { fromMs: Math.max(fromMs, createdAtMs), toMs: Math.min(toMs, drawnToMs) };
    const times = skipsWhileActive && schedule ? (dueTimesIn(schedule, timeZone, period) ?? []) : [];
    return times.map((atMs) => ({ latestStartMs: atMs + startingDeadlineSeconds * 1000 }));
  });
  // The last of them still starts when this Job ends, unless it is too late by then.
  const count = skipped.length - ((skipped.at(-1)?.latestStartMs ?? 0) >= drawnToMs ? 1 : 0);
  if (!count) return [];
  const message = `CronJob ${cronJob.name} skipped ${plural(count, "run")} while this one was active, because its concurrencyPolicy is Forbid.`;
  return [{ code: "missed-runs", count, message }];
};

export const ABOUT_OTHERS: Rule[] = [gpusHeldBy, preempted, missedRuns];

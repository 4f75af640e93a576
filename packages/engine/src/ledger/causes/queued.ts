import { ofKind } from "../../context/adapter.ts";
import { type Delay, delayIn } from "../../context/messages/queue.ts";
import { type QueueWait, queueWaitsIn } from "../../context/queue-waits.ts";
import { admission, clusterQueue, volcanoQueue } from "../../context/queues.ts";
import { snapshotAt, spellsOf } from "../../context/spells.ts";
import { getOrAdd } from "../../model/collections.ts";
import type { Period } from "../../model/ledger.ts";
import { REACTION_MS_MAX } from "../../model/limits.ts";
import { overlapMs, type Span } from "../../model/spans.ts";
import { ascending } from "../../model/time.ts";
import { listed, plural } from "../../model/words.ts";
import { happenings } from "../tree.ts";
import { holdersIn, holdingIn, surveyFor } from "./holders.ts";
import { clusterObject, cutAt, type Explained, isCurrent, type Scene, tenseOf, type Why } from "./why.ts";

type Shortfall = Extract<Delay, { is: "quota" }>;

const waitsByScene = new WeakMap<Scene, QueueWait[]>();

const queueWaitIn = (scene: Scene, period: Period): QueueWait | undefined =>
  getOrAdd(waitsByScene, scene, () => queueWaitsIn(scene.neighbours.context)).find(
    (wait) => overlapMs(wait, period) > 0,
  );

/** Only the line as it stands now is known, and not that of an earlier instant. */
const aheadNow = ({ neighbours: { line }, nowMs = 0 }: Scene): number | undefined =>
  line && line.sinceMs <= nowMs ? line.ahead : undefined;

export function queueCauseAt(scene: Scene, period: Period, { resource, flavor, lacking, exceedsAll }: Shortfall): Why {
  const t = tenseOf(scene, period);
  const wait = queueWaitIn(scene, period);
  const queue = wait ? `${wait.queue.kind} ${wait.queue.name}` : "Its queue";
  const quota = `${resource ? `${resource} ` : ""}quota`;
  const where = flavor ? ` in flavor ${flavor}` : "";
  const ahead = aheadNow(scene);
  const line =
    isCurrent(scene, period) && ahead !== undefined
      ? `, and ${ahead ? plural(ahead, "workload") : "none"} ${ahead > 1 ? "wait" : "waits"} ahead of it`
      : "";
  const summary = exceedsAll
    ? `${queue} ${t("has", "had")} less ${quota} in all${where} than it asks for.`
    : `${queue} ${t("has", "had")} too little ${quota} left${where}${lacking ? ` (${lacking} more needed)` : ""}${line}.`;
  const holders = wait && !exceedsAll ? holdersIn(scene, surveyFor(scene, wait.demand, period), period) : [];
  const by = [...holders, ...(wait ? [clusterObject(wait.queue.kind, wait.queue.name)] : [])];
  return { code: "queue-full", side: "cluster", summary, by, detail: { resource } };
}

function admissionCheck(scene: Scene, period: Period, checks: { name?: string; state?: string }[]): Why {
  const t = tenseOf(scene, period);
  const unready = checks.filter(({ state }) => state !== "Ready");
  const failing = (unready.length ? unready : checks).filter(({ name }) => name);
  const names = failing.map(({ name, state }) =>
    state === "Retry" || state === "Rejected" ? `${name} (${state})` : `${name}`,
  );
  const subject = names.length
    ? `The admission ${names.length === 1 ? "check" : "checks"} ${listed(names)}`
    : "An admission check";
  const summary = `${subject} ${t(names.length > 1 ? "have" : "has", "had")} not passed.`;
  return {
    code: "admission-check",
    side: "cluster",
    summary,
    by: failing.map(({ name = "" }) => clusterObject("AdmissionCheck", name)),
  };
}

/** With no word from the queue, a wait is for quota only if it ended as a holder let go, or others wait ahead. */
function waitsBehindOthers(scene: Scene, period: Period): boolean {
  const wait = queueWaitIn(scene, period);
  if (!wait) return false;
  const { name, kind } = wait.queue;
  const { context } = scene.neighbours;
  const queue =
    kind === clusterQueue.kind
      ? snapshotAt(clusterQueue, context, period.fromMs, name)
      : snapshotAt(volcanoQueue, context, period.fromMs, name);
  const holders = queue?.isStopped ? [] : holdingIn(scene, surveyFor(scene, wait.demand, period), period);
  if (isCurrent(scene, period)) return holders.length > 0 && (Boolean(aheadNow(scene)) || kind === volcanoQueue.kind);
  return holders.some(({ toMs = Infinity }) => Math.abs(toMs - period.toMs) <= REACTION_MS_MAX);
}

/** What the queue's Events last said, which a status keeps only while the wait lasts, and Volcano's never. */
function toldDelay({ view }: Scene, period: Period): Delay | undefined {
  const events = view.tree.owners.flatMap(({ facts }) => (facts.events ? happenings(facts, "explain") : []));
  const meant = events.filter(({ atMs }) => atMs >= period.fromMs - REACTION_MS_MAX && atMs < period.toMs);
  return meant.map(({ message }) => delayIn(message)).findLast(Boolean);
}

function whyAt(scene: Scene, period: Period, { reason, message }: Span): Why | undefined {
  const own = snapshotAt(admission, scene.neighbours.context, period.fromMs);
  const checks = own?.checks ?? [];
  const holdsQuota = own?.isReserved && !own.evictedFor && (own.reservedAtMs ?? 0) <= period.fromMs;
  if (holdsQuota) return checks.length ? admissionCheck(scene, period, checks) : undefined;
  const awaitsRetry = checks.some(({ state }) => state === "Retry" || state === "Rejected");
  const delay = delayIn(message) ?? toldDelay(scene, period);
  if (delay?.is === "quota") return queueCauseAt(scene, period, delay);
  if (delay?.is === "check" || reason === "AdmissionCheck" || awaitsRetry) return admissionCheck(scene, period, checks);
  if (delay?.is === "cluster-full") {
    const summary = `Volcano ${tenseOf(scene, period)("sees", "saw")} too little ${delay.resource || "room"} in the cluster to let it in.`;
    return { code: "no-room", side: "cluster", summary, by: [], detail: { resource: delay.resource } };
  }
  const isForQuota = !delay && (reason === "Preempted" || waitsBehindOthers(scene, period));
  return isForQuota ? queueCauseAt(scene, period, { is: "quota" }) : undefined;
}

function lock(scene: Scene, part: Span): Why {
  const delay = delayIn(part.message);
  const name = delay?.is === "lock" ? delay.lock : undefined;
  const summary = `${name ? `The lock ${name}` : "A lock that it needs"} ${tenseOf(scene, part)("is", "was")} taken.`;
  return { code: "lock", side: "workload", summary, by: [], detail: { lock: name } };
}

export function whyQueued(scene: Scene, part: Span): Explained[] {
  if (part.reason === "Lock") return [{ ...part, why: lock(scene, part) }];
  const changesMs = ofKind(admission, scene.neighbours.context).flatMap((object) =>
    spellsOf(object).flatMap(({ fromMs, snapshot }) => [fromMs, snapshot.reservedAtMs]),
  );
  const changes = [0, ...ascending(changesMs)].map((fromMs) => ({ fromMs }));
  return cutAt(part, changes).map(({ fromMs, toMs }) => ({ fromMs, toMs, why: whyAt(scene, { fromMs, toMs }, part) }));
}

export function approval(scene: Scene, part: Span): Why {
  const where = part.message?.startsWith("at the step") ? ` ${part.message}` : "";
  return {
    code: "approval",
    side: "workload",
    summary: `Nobody ${tenseOf(scene, part)("has", "had")} resumed it yet${where}.`,
    by: [],
  };
}

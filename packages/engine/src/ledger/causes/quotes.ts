import { scaleUpIn } from "../../context/messages/autoscaler.ts";
import { rejectionIn } from "../../context/messages/scheduler.ts";
import type { ObjectFacts, PodFacts } from "../../model/facts.ts";
import { SILENCE_MS_MAX } from "../../model/limits.ts";
import { type Span, span } from "../../model/spans.ts";
import { bisect } from "../../model/time.ts";
import { receivedAt, type Version } from "../../model/versions.ts";
import type { PodLife } from "../pods/pod-life.ts";
import { evidenceFor, type Happening, happenings, type Tree } from "../tree.ts";
import { oncePerPod } from "./per-pod.ts";

/** Words, the record that has them, and from when they stood. */
export interface Quote {
  fromMs: number;
  message?: string | undefined;
  evidence: string;
}

const quoteOf = ({ atMs, message, evidence }: Happening): Quote => ({ fromMs: atMs, message, evidence });

/**
 * A watch dates each wording of a status. A list shows only the last, and then Events tell of those before it.
 * A listed wording with no Event before it stands for the whole wait.
 */
function quotesFrom(object: ObjectFacts, versions: Version<unknown>[], events: Happening[]): Quote[] {
  const [first] = versions;
  const isWatched = receivedAt(first) !== undefined && first !== object.history[0];
  const told = isWatched
    ? []
    : events.filter(({ atMs, message }) => message && atMs <= (first?.firstSeenMs ?? Infinity));
  const quotes = told.map(quoteOf);
  for (const version of versions) {
    const before = quotes.at(-1);
    const fromMs = before ? Math.max(before.fromMs, version.firstSeenMs ?? before.fromMs + 1000) : 0;
    quotes.push({ fromMs, message: version.message, evidence: evidenceFor(object, version) });
  }
  return quotes.filter(({ message }, index) => index === 0 || message !== quotes[index - 1]?.message);
}

const versionsOf = (pod: PodFacts, isMeant: (snapshot: PodFacts["history"][number]["snapshot"]) => unknown) =>
  pod.history.filter(({ snapshot, message }) => message && isMeant(snapshot));

/** Karpenter gives its own refusals the scheduler's reason, and the scheduler gives it to its own errors. */
const isSchedulers = ({ message }: Happening, _: number, all: Happening[]) =>
  !scaleUpIn(message) && (rejectionIn(message) !== undefined || !all.some((other) => rejectionIn(other.message)));

function quotesOfReason({ facts: pod }: PodLife, reason: string | undefined): Quote[] {
  if (reason === "Unschedulable") {
    const versions = versionsOf(pod, ({ unplaced }) => unplaced === reason);
    return quotesFrom(pod, versions, happenings(pod, "reject").filter(isSchedulers));
  }
  if (reason === "NodeSetupFailed") return quotesFrom(pod, [], happenings(pod, "fail-setup"));
  const versions = versionsOf(pod, ({ stuck }) => stuck?.reason === reason);
  const events = happenings(pod, "stick").filter((event) => "reason" in event && event.reason === reason);
  // Of a pull, the kubelet's Events repeat only a part of what the status says.
  return quotesFrom(pod, versions, versions.length ? [] : events);
}

const quotesOnce = oncePerPod(quotesOfReason);

/** All that was said of a pod's waits of one reason. */
export const quotesAbout = (pod: PodLife, { state, reason }: Span): Quote[] =>
  state === "stuck" || reason === "Unschedulable" || reason === "NodeSetupFailed" ? quotesOnce(pod, reason) : [];

/** The same for a wait that has no pod, from the owner whose record it cites. */
export function quotesOfOwners({ owners }: Tree, { reason, message, evidence }: Span): Quote[] {
  for (const { facts } of message ? owners : []) {
    if (reason === "PodCreateFailed") {
      const refusals = happenings(facts, "fail-to-create");
      if (refusals.some((refusal) => refusal.evidence === evidence)) return quotesFrom(facts, [], refusals);
    } else if (facts.history.some((version) => version.message === message && version.snapshot.hold)) {
      return quotesFrom(
        facts,
        facts.history.filter((version) => version.message && version.snapshot.hold),
        [],
      );
    }
  }
  return [];
}

/** Cuts a span where its words changed, so that each part quotes a record that has them, for the time that they stood. */
export function requoted(whole: Span, quotes: Quote[]): Span[] {
  if (!quotes.length) return [whole];
  const parts: Span[] = [];
  const add = (fromMs: number, toMs: number, { message, evidence = whole.evidence }: Partial<Quote>) => {
    if (fromMs < toMs) parts.push(span(fromMs, toMs, whole.state, { ...whole, message, evidence }));
  };
  const standing = bisect(quotes, ({ fromMs }) => fromMs > whole.fromMs) - 1;
  // Events expire, so one that comes long after the start may not be the first.
  const isFirstLate = standing < 0 && (quotes[0] as Quote).fromMs > whole.fromMs + SILENCE_MS_MAX;
  let fromMs = isFirstLate ? Math.min(whole.toMs, (quotes[0] as Quote).fromMs) : whole.fromMs;
  add(whole.fromMs, fromMs, {});
  for (let index = Math.max(0, standing); fromMs < whole.toMs; index++) {
    const toMs = Math.min(whole.toMs, quotes[index + 1]?.fromMs ?? Infinity);
    add(fromMs, toMs, quotes[index] as Quote);
    fromMs = Math.max(fromMs, toMs);
  }
  return parts;
}

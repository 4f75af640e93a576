import { adapterOf, type CauseCode, isWaiting, type Ledger, lengthOf, type Missing, sumOf } from "@jobclock/engine";
import { matters } from "./why.ts";

export interface Advice {
  text: string;
  /** Safe to paste into a shell. */
  command?: string;
}

const LACKS: Record<Exclude<Missing, "watch">, (kind: string) => string> = {
  workload: (kind) => `the ${kind} itself`,
  pods: () => "pods that were already deleted",
  events: () => "its Events, which expire after an hour",
  history: () => "the earlier versions of its objects",
};

/** A command is pasted into a shell, so it holds a name only if Kubernetes could have given that name. */
export const shellWord = (name: string, otherwise: string): string =>
  /^[a-z0-9][a-z0-9.-]*$/i.test(name) ? name : otherwise;

const CONTEXT_BY_CAUSE: Partial<Record<CauseCode, string>> = {
  volume: "persistentvolumeclaims",
  quota: "resourcequotas",
  "device-claim": "resourceclaims",
};

function unseenAdviceFor(ledger: Ledger): Advice[] {
  const { unseen = [], causes, intervals } = ledger;
  const waitedMs = sumOf(intervals, (interval) => (isWaiting(interval.state) ? lengthOf(interval) : 0));
  if (!unseen.length || !(matters(ledger, waitedMs) || causes.some(({ nowMs }) => nowMs))) return [];
  const text = !unseen.includes("nodes")
    ? "Those who held what it waited for could not be seen; try -A:"
    : unseen.includes("namespaces")
      ? "Nodes and other namespaces could not be seen; try -A:"
      : "Nodes could not be seen, and they would tell more of why it waited:";
  return [{ text, command: `kubectl get ${resourcesOf(ledger)},nodes -A -o yaml > dump.yaml` }];
}

/** The kinds that hold a workload's story, as kubectl names them. */
function resourcesOf(ledger: Ledger): string {
  const adapter = adapterOf(ledger);
  const own = adapter ? [adapter.group === "batch" ? adapter.plural : `${adapter.plural}.${adapter.group}`] : [];
  const admission =
    ledger.queue && adapter?.group !== "batch.volcano.sh" ? ["workloads.kueue.x-k8s.io", "localqueues"] : [];
  const claims = ledger.causes.flatMap(({ code }) => CONTEXT_BY_CAUSE[code] ?? []);
  return [...new Set([...own, ...(adapter?.parts ?? []), ...admission, ...claims, "pods", "events"])].join(",");
}

/** What the input lacks, and the command that would capture it next time. */
export function captureAdviceFor(ledger: Ledger): Advice[] {
  const { missing, kind } = ledger;
  const namespace = shellWord(ledger.namespace, "NAMESPACE");
  const lacks = missing.flatMap((what) => (what === "watch" ? [] : LACKS[what](kind)));
  const advice: Advice[] = [];
  if (missing.includes("watch")) {
    advice.push({
      text: "The recorder was not watching for part of this time. An API server audit log can fill that.",
    });
  }
  const unseen = unseenAdviceFor(ledger);
  if (!unseen.length && (missing.includes("events") || missing.includes("workload"))) {
    advice.push({
      text: "If the cluster still has them, dump all of its objects together with their Events:",
      command: `kubectl get ${resourcesOf(ledger)} -n ${namespace} -o yaml > dump.yaml`,
    });
  }
  if (lacks.length) {
    advice.unshift({
      text: `The input lacks ${lacks.join("; ")}. To have it all next time, keep a recorder running:`,
      command: `jobclock record -n ${namespace} --log jobclock-log`,
    });
  }
  return [...advice, ...unseen];
}

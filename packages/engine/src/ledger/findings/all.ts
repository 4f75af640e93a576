import { aboutPods } from "./about-pods.ts";
import { ABOUT_ADMISSION } from "./admission.ts";
import {
  deadlineReset,
  deadlineSpentWaiting,
  killedOnResume,
  stoppedByJobclock,
  wouldBeKilledOnResume,
} from "./deadlines.ts";
import { ABOUT_OTHERS } from "./others.ts";
import { idleGpus, neverRan, partlyUnschedulable, runOnceRestarted } from "./pods.ts";
import type { Rule } from "./rule.ts";

export const FINDING_CODES = [
  "deadline-spent-waiting",
  "never-ran",
  "killed-on-resume",
  "would-be-killed-on-resume",
  "deadline-reset",
  "stopped-by-jobclock",
  "run-once-restarted",
  "gpus-held-by",
  "missed-runs",
  "idle-gpus",
  "preempted",
  "partly-unschedulable",
  "pods-not-ready",
  "admitted-but-suspended",
  "sidecar-outlives-work",
  "oom-killed",
  "interrupted",
  "rejected-by-node",
  "phase-changed",
  "clock-skew",
  "runs-elsewhere",
  "malformed-annotation",
] as const;

export type FindingCode = (typeof FINDING_CODES)[number];

const runsElsewhere: Rule = ({ view }) => {
  const controller = view.tree.root.snapshot.runsElsewhere;
  if (!controller || view.pods.length) return [];
  return [{ code: "runs-elsewhere", message: `It is managed by ${controller}, so its pods are not in this cluster.` }];
};

const malformedAnnotation: Rule = ({ ledger }) =>
  ledger.declared.malformed.map((message) => ({ code: "malformed-annotation", message }));

const RULES: Rule[] = [
  deadlineSpentWaiting,
  neverRan,
  killedOnResume,
  wouldBeKilledOnResume,
  deadlineReset,
  stoppedByJobclock,
  runOnceRestarted,
  ...ABOUT_OTHERS,
  idleGpus,
  partlyUnschedulable,
  ...ABOUT_ADMISSION,
  aboutPods,
  runsElsewhere,
  malformedAnnotation,
];

export const findingsOf: Rule = (subject) => RULES.flatMap((rule) => rule(subject));

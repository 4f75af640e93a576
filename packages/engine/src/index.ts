export { ENGINE_BUILD } from "./build.ts";
export * from "./context/index.ts";
export { type Archive, Fold } from "./fold.ts";
export type { KindAdapter } from "./kinds/adapter.ts";
export type { RaisableDeadline, StopMeans } from "./kinds/controls/means.ts";
export { adapterOf, KINDS } from "./kinds/table.ts";
export { pausedAnnotationOf, pauseTopicOf } from "./ledger/deadline-edits.ts";
export { enforcedAnnotationOf, type Intent } from "./ledger/enforced.ts";
export { FINDING_CODES, type FindingCode } from "./ledger/findings/all.ts";
export { chargedMsIn, UNFAIR_SHARE_MIN } from "./ledger/findings/deadlines.ts";
export { hideNeighbours, hideOtherNamespaces } from "./ledger/findings/others.ts";
export { msIn } from "./ledger/given-back.ts";
export { lanesOf, ledgerOf } from "./ledger/ledger-of.ts";
export { isUnrecorded, vouchedUntil } from "./ledger/out-of-sight.ts";
export { deadlineFieldOf, pauseObstacleOf, withEveryPartClock } from "./ledger/pausable.ts";
export { GRACE_SECONDS_DEFAULT, graceMsOf, isNative, SURFACED_REASON, withPolicy } from "./ledger/policy.ts";
export { ENFORCED_ANNOTATION, requestsIn } from "./model/annotations.ts";
export * from "./model/causes.ts";
export { compareText, getOrAdd, isSameJson, remembering, sumOf } from "./model/collections.ts";
export { formatDuration, formatMs, secondsOr } from "./model/duration.ts";
export type { DatedNote, Gap, Identity, ObjectFacts, WorkloadFacts, WorkloadId } from "./model/facts.ts";
export { beganAtMs, eventWithKey, workloadKey } from "./model/facts.ts";
export * from "./model/ledger.ts";
export { SKEW_MS_MAX } from "./model/limits.ts";
export type { Allocation } from "./model/neighbours.ts";
export type { NewestTime } from "./model/newest-time.ts";
export { POD_SHAPE, type Pod } from "./model/pod.ts";
export * from "./model/record.ts";
export { evidenceOf, groupKindOf, isPod } from "./model/record.ts";
export type { Shape, Shaped } from "./model/shape.ts";
export { lengthOf, overlapMs, overlapping } from "./model/spans.ts";
export { ACTIVE_DEADLINE } from "./model/status.ts";
export {
  earliest,
  formatInstant,
  instant,
  joinPeriods,
  latest,
  newestIn,
  PLACEHOLDER_DATE_MS,
  wholeSecond,
} from "./model/time.ts";
export { UserError } from "./model/user-error.ts";
export { plural } from "./model/words.ts";
export { asHolder, forNeighbours } from "./reducer/for-neighbours.ts";
export { factsOf, workloadsIn } from "./reducer/gather.ts";
export { withPreemptors } from "./reducer/neighbours.ts";
export { isWorthKeeping, noteTimesOf, type Observation, observe } from "./reducer/observe.ts";
export { contextUidOf } from "./reducer/read-context.ts";
export { EVENT_SHAPE, type Event, signalOf } from "./reducer/read-event.ts";
export { isProxy } from "./reducer/read-pod.ts";
export { acceleratorsOf, requestsOf } from "./reducer/requests.ts";
export { restateMessages, restateRecord } from "./reducer/restate.ts";
export type { SavedChange, SavedPart } from "./reducer/saved.ts";
export { type AllocationArchive, type EngineState, HOUR_MS, initialState } from "./reducer/state.ts";
export { mergeGap, mergeTick, type Vouching } from "./reducer/vouching.ts";

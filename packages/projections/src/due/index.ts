// What is due about a workload: pure functions of its ledger, its notes and an instant. Nothing here writes.
export { type Budget, budgetsOf } from "./budgets.ts";
export { isStopped } from "./enforcement.ts";
export { asOwnerSeesIt, eventsDue, nextLookMs } from "./events.ts";
export { NEWS_AGE_MS_MAX, UNFORESEEN_LOOK_MS } from "./limits.ts";
export { type DueEvent, type Notes, notesOf, withheldOn } from "./notice.ts";
export { type DeadlineMove, deadlineMovesDue, nextMoveMs } from "./pause.ts";
export { asWebhookKnowsThem, type DuePost, postsDue } from "./posts.ts";
export type { Mode, Regime } from "./regime.ts";
export { type StopRoute, stopRouteOf } from "./stop-route.ts";

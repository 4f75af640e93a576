export { HealthBoard } from "./health-board.ts";
export { registerHealthMetrics } from "./health-metrics.ts";

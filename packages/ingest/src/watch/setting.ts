import type { ApiClient } from "@jobclock/kube";
import type { Pace } from "./limits.ts";

export interface Logger {
  info(text: string): void;
  warn(text: string): void;
}

/** What every part of one cluster's watcher shares. Its clocks are those of `api`. */
export interface Setting {
  api: ApiClient;
  cluster: string;
  pace: Pace;
  logger: Logger;
}

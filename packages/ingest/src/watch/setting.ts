import type { ApiClient } from "@jobclock/kube";
import type { VersionParser } from "../parse/versions.ts";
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
  /** Shared by all watches, so that its memory does not grow with their number. */
  parser: VersionParser;
  logger: Logger;
}

import { KINDS } from "@jobclock/engine";

export const ADAPTER_KEYS = new Set(KINDS.flatMap((adapter) => adapter.keepKeys ?? []));

/** A label or an annotation whose value the engine reads. */
export const isReadKey = (key: string): boolean => ADAPTER_KEYS.has(key) || key.startsWith("jobclock.dev/");

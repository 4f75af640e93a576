import type { Note } from "@jobclock/engine";
import { ApiError, hasCode } from "@jobclock/kube";
import type { ReconcileRequest, ReconcileResult } from "./reconciler.ts";

/** What became of a write that was not simply made. An error that may pass is thrown. */
export type Unwritten = { result: ReconcileResult } | { refusal: ApiError };

export interface GuardedWrite {
  write(): Promise<void>;
  /** Whether its proof still holds, after the time that the note took. */
  isFresh(): boolean;
  /** Frees its place under the rate limit. It is not called if the write may have landed. */
  giveBack(): void;
}

/** Logs the intent, and only then writes, so that no change in the cluster lacks its note. Undefined once it is written. */
export async function writeAfterNote(
  { logNote, mayWrite }: ReconcileRequest,
  { atMs, ...note }: Note & { atMs: number },
  { write, isFresh, giveBack }: GuardedWrite,
): Promise<Unwritten | undefined> {
  let mayHaveLanded = false;
  try {
    await logNote(note, atMs);
    if (!mayWrite() || !isFresh()) return { result: "later" };
    mayHaveLanded = true;
    await write();
    return undefined;
  } catch (error) {
    if (error instanceof ApiError && error.code >= 400 && error.code < 500) mayHaveLanded = false;
    if (hasCode(error, 404)) return { result: "done" };
    if (hasCode(error, 409)) return { result: "later" };
    // Its schema or a webhook does not allow the change.
    if (hasCode(error, 400) || hasCode(error, 422)) return { refusal: error as ApiError };
    throw error;
  } finally {
    if (!mayHaveLanded) giveBack();
  }
}

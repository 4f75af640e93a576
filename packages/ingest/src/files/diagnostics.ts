import { plural, UserError } from "@jobclock/engine";
import type { Shortfall } from "./audit/replay.ts";
import { type KindCounts, listKinds, NO_KIND } from "./census.ts";
import type { Problem } from "./damage.ts";
import { WARNINGS_NAMED_MAX } from "./limits.ts";

const POLICY =
  "An audit policy rule with level RequestResponse for the verbs create, update, patch and delete " +
  "on pods, pods/*, events, jobs, jobs/status and your operators' resources would have been enough";

const WHAT_COUNTS =
  "a workload is a Job or another batch kind, a pod that runs to completion, or the owner that such a pod or an Event names";

/** Decides which problems stop the reading, and tells the user what was left out. */
export class Diagnostics {
  known = 0;
  foreign = 0;
  manifests = 0;
  readonly kept: KindCounts = {};
  readonly leftOut: KindCounts = {};
  readonly shortfall: Shortfall = { unlogged: 0, baseless: 0 };
  readonly #skipBad: boolean;
  readonly #warn: (message: string) => void;
  readonly #warned = new Set<string>();
  #skippedParts = 0;
  #skippedFiles = 0;
  #notes = 0;
  #firstSkippedFile = "";

  constructor(skipBad = false, warn: (message: string) => void = () => {}) {
    this.#skipBad = skipBad;
    this.#warn = warn;
  }

  readonly report = (name: string, { line, message, isHarmless }: Problem): void => {
    const place = line === undefined ? name : `${name}:${line}`;
    if (isHarmless) {
      // A cut shows in each layer of a file, and a failed watch at each retry.
      const key = `${name} ${message}`;
      if (!this.#warned.has(key)) this.#warn(`${place}: ${message}`);
      this.#warned.add(key);
    } else if (!this.#skipBad) throw new UserError(`${place}: ${message}${line ? " (--skip-bad reads on)" : ""}`);
    else if (++this.#skippedParts <= WARNINGS_NAMED_MAX) this.#warn(`${place}: skipped: ${message}`);
  };

  /** A bundle can give cause for thousands, so only the first are shown. */
  readonly note = (message: string): void => {
    if (++this.#notes <= WARNINGS_NAMED_MAX) this.#warn(message);
  };

  /** For damage in a file that holds no kind that we read. */
  excuse(name: string, { line, message }: Problem): void {
    this.skipFile(name, message);
    this.note(
      `${line === undefined ? name : `${name}:${line}`}: ${message}; skipped, as it shows no kind that jobclock reads`,
    );
  }

  /** Why an input that was read may still have no workload. */
  get summary(): string {
    const kinds = listKinds(this.kept);
    if (!kinds) return "nothing in the input is of a kind that jobclock reads and has been in a cluster";
    return `read ${kinds}; ${WHAT_COUNTS}`;
  }

  skipFile(name: string, reason: string, isNearMiss = false): void {
    if (!this.#skippedFiles++ || isNearMiss) this.#firstSkippedFile = `${name}: ${reason}`;
  }

  /** Called last. Throws if there was nothing to read, since "no workloads" would then be a wrong answer. */
  conclude(hasRecords: boolean): void {
    const { unlogged, baseless } = this.shortfall;
    if (this.#skippedParts) this.#warn(`skipped ${plural(this.#skippedParts, "damaged part")} of the input`);
    if (!this.known) {
      const count = this.#skippedFiles > 1 ? `none of ${this.#skippedFiles} files can be used; ` : "";
      throw new UserError(count + (this.#firstSkippedFile || "the input holds no Kubernetes objects"));
    }
    if (unlogged && !hasRecords)
      throw new UserError(`the audit log names requests but not their objects, as at level Metadata. ${POLICY}`);
    if (unlogged) this.#warn(`the audit log lacks the content of ${plural(unlogged, "change")}. ${POLICY}`);
    if (baseless) {
      this.#warn(
        `left out ${plural(baseless, "change")} to objects that the audit log never shows whole; export it from before they were created, at level RequestResponse`,
      );
    }
    if (this.#skippedFiles) this.#warn(`skipped ${plural(this.#skippedFiles, "file")} without Kubernetes objects`);
    if (this.foreign) this.#warn(`skipped ${plural(this.foreign, "value")} that did not come from Kubernetes`);
    if (this.#notes > WARNINGS_NAMED_MAX)
      this.#warn(`and ${plural(this.#notes - WARNINGS_NAMED_MAX, "more note")} like those`);
    const unknown = listKinds(this.leftOut);
    const untyped = this.leftOut[NO_KIND];
    if (unknown) this.#warn(`left out kinds that jobclock does not read: ${unknown}`);
    if (untyped)
      this.#warn(`left out ${plural(untyped, "object")} whose kind could not be told; give its apiVersion and kind`);
    if (this.manifests) {
      this.#warn(
        `left out ${plural(this.manifests, "manifest")} with no status or creation time, and so no history; use kubectl get -o json`,
      );
    }
  }
}

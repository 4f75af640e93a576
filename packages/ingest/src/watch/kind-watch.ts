import type { GapRecord } from "@jobclock/engine";
import type { Resource } from "@jobclock/kube";
import { ApiError, backOffMs, type Discovery, hasCode, missingRule, pause } from "@jobclock/kube";
import type { Logger } from "./outbox.ts";
import { Reflector, type Subject, type Surroundings } from "./reflector.ts";
import type { Place } from "./resume.ts";

interface Trouble {
  sinceMs: number;
  failures: number;
  /** 403s in a row. A server that has just started can refuse once, before it has read its roles. */
  refusals: number;
  problem: string;
  isReported?: boolean;
}

/** Keeps one kind watched whatever happens, and tells what a tick may say about it. */
export class KindWatch {
  readonly subject: Subject;
  readonly reflector: Reflector;
  readonly #around: Surroundings;
  readonly #discovery: Discovery;
  readonly #logger: Logger;
  #resource: Resource | undefined;
  #isAbsent = false;
  #trouble: Trouble | undefined;
  #connection = new AbortController();
  /** Why the next list leaves a gap. The first list of a new log leaves none. */
  #gapReason: string | undefined;
  #expiredVersion: string | undefined;

  constructor(
    subject: Subject,
    around: Surroundings & { discovery: Discovery; logger: Logger },
    place: Place,
    isNew: boolean,
  ) {
    this.subject = subject;
    this.reflector = new Reflector(subject, around, place);
    this.#around = around;
    this.#discovery = around.discovery;
    this.#logger = around.logger;
    this.#gapReason = isNew ? undefined : `${this.#name} were not being watched`;
  }

  get #name(): string {
    const { kind, namespace } = this.subject;
    return namespace ? `${kind.plural} in ${namespace}` : kind.plural;
  }

  /** The gaps to log before a tick at this instant, or undefined if the tick has to wait. */
  review(nowMs: number): GapRecord[] | undefined {
    const trouble = this.#trouble;
    if (this.#isAbsent || this.reflector.isCurrent(nowMs)) {
      if (trouble?.isReported) this.#logger.info(`watching ${this.#name} again`);
      this.#trouble = undefined;
      return [];
    }
    const { pace, heartbeat } = this.#around;
    if (!trouble) return undefined;
    const hasLasted = nowMs - Math.max(trouble.sinceMs, heartbeat.steadySinceMs) > pace.patienceMs;
    if (!trouble.isReported && !hasLasted && trouble.refusals < 3) return undefined;
    if (!trouble.isReported) this.#logger.warn(`${trouble.problem}; recording goes on without them`);
    trouble.isReported = true;
    this.#gapReason = `${this.#name} could not be watched`;
    return this.reflector.gapUpTo(nowMs, this.#gapReason);
  }

  /** Drops the connection, and resumes on a new one. */
  interrupt(): void {
    this.reflector.lose();
    this.#connection.abort();
  }

  async run(signal: AbortSignal): Promise<void> {
    signal.addEventListener("abort", () => this.interrupt());
    while (!signal.aborted) {
      let watching: AbortSignal | undefined;
      try {
        this.#resource ??= await this.#discovery.find(this.subject.kind);
        if (!this.#resource) {
          this.#noteAbsence();
          await pause(this.#around.pace.discoveryMs, signal);
          continue;
        }
        this.#isAbsent = false;
        if (this.reflector.place.version === undefined) {
          await this.reflector.list(this.#resource, signal, this.#gapReason, this.#expiredVersion);
        }
        signal.throwIfAborted();
        this.#connection = new AbortController();
        watching = this.#connection.signal;
        await this.reflector.watch(this.#resource, watching, () => this.interrupt());
      } catch (error) {
        this.reflector.lose();
        if (signal.aborted || watching?.aborted) continue;
        if (!(error instanceof ApiError)) throw error;
        await pause(backOffMs(this.#noteFailure(error), error, this.#around.pace), signal);
      }
    }
  }

  #noteAbsence(): void {
    const [nowMs, { pace }, { reflector }] = [Date.now(), this.#around, this];
    const hadObjects = this.subject.filter.presentOf(reflector.groupKind).size > 0;
    const reason = `${this.#name} are no longer served`;
    if (hadObjects && nowMs - (this.#trouble?.sinceMs ?? nowMs) < pace.absenceMs) throw new ApiError(reason, 404);
    // Discovery's answer may be that old.
    const confirmedAtMs = hadObjects ? nowMs : Math.max(reflector.place.confirmedAtMs, nowMs - pace.discoveryMs);
    reflector.settle({ version: undefined, confirmedAtMs }, hadObjects ? reason : undefined);
    this.#gapReason = `${this.#name} were not yet being watched`;
    this.#isAbsent = true;
  }

  #noteFailure(error: ApiError): number {
    const [{ kind, namespace }, { place }] = [this.subject, this.reflector];
    const isRefusal = hasCode(error, 403) && this.#resource !== undefined;
    const { sinceMs = Date.now(), failures = 0, refusals = 0, isReported } = this.#trouble ?? {};
    const problem = isRefusal
      ? missingRule(kind, namespace, ["list", "watch"])
      : `cannot watch ${this.#name}: ${error.message}`;
    this.#trouble = { sinceMs, failures: failures + 1, refusals: isRefusal ? refusals + 1 : 0, problem, isReported };

    if (hasCode(error, 404)) this.#resource = undefined;
    if (hasCode(error, 410)) {
      [this.#expiredVersion, place.version] = [place.version, undefined];
      this.#gapReason = `the watch of ${this.#name} could not be resumed`;
    }
    return failures + 1;
  }
}

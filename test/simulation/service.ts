import { FileLog } from "../../packages/log/src/files/index.ts";
import { openFileRecorder } from "../../packages/server/src/recorder/file-recorder.ts";

export const CLUSTER = "default";

/** What `serve` is started with. Each seed adds whether it pauses deadlines, and for how long. */
export const OPTIONS = {
  cluster: CLUSTER,
  events: true,
  enforce: true,
  enforceRate: 100,
  pauseRate: 100,
  retain: 90 * 86_400,
};

export const POLICY = { graceSeconds: 8 };

/** Small, so that a run has several segments, which a wrong clock could make retention delete. */
const SEGMENT_BYTES_MAX = 16_384;

/** The real recorder, log, store and controllers, as one process after another on one disk. */
export class Service {
  readonly #world;
  #process;
  readonly log: FileLog;
  /** Every batch whose append resolved in a process that was still alive. */
  readonly acknowledged = [];

  constructor(world) {
    this.#world = world;
    this.log = new FileLog(`${world.disk.folder}/log`, { segmentBytesMax: SEGMENT_BYTES_MAX });
    const openWriter = this.log.openWriter.bind(this.log);
    this.log.openWriter = async (options) => this.#noting(await openWriter(options), this.#process);
  }

  /** What a caller of the API would be answered from. Undefined while the service is down. */
  get folded() {
    return this.#process?.stop.signal.aborted ? undefined : this.#process?.folded;
  }

  get isDown(): boolean {
    return !this.#process;
  }

  start(): void {
    const process = { isAlive: true, stop: new AbortController() };
    this.#process = process;
    void this.#run(process)
      .catch((error) => this.#ended(process, error))
      .finally(() => {
        process.restoreDisk?.();
        this.#process = undefined;
      });
  }

  /** As SIGTERM. */
  stop(): void {
    this.#process?.stop.abort();
  }

  /** As a loss of power. What the process still does while it unwinds reaches neither the cluster nor the disk. */
  crash(): void {
    const process = this.#process;
    if (!process?.isAlive) return;
    process.isAlive = false;
    process.restoreDisk = this.#world.disk.afterPowerLoss();
    process.stop.abort();
  }

  async #run(process): Promise<void> {
    const { server, options } = this.#world;
    const say = (_fields, text) =>
      process.isAlive && this.#world.trace(`service: ${text.replace(/\S+\/log\b/, "LOG")}`);
    const api = server.connect(() => process.isAlive);
    const logger = { info: say, warn: say, error: say };
    const recorder = await openFileRecorder(this.log, { api, options, policy: POLICY, logger });
    process.folded = recorder.folded;
    await recorder.run(process.stop.signal).finally(recorder.close);
  }

  /** Only a last batch that finds no room may end it with an error. */
  #ended(process, error): void {
    const isExcused = process.stop.signal.aborted && /no space left/.test(error.message);
    if (process.isAlive && !isExcused) this.#world.fail(`the service ended: ${error.stack}`);
  }

  #noting(writer, process) {
    const append = writer.append.bind(writer);
    writer.append = async (records, resume) => {
      const batches = await append(records, resume);
      if (process.isAlive) this.acknowledged.push(...batches.map((batch) => JSON.stringify(batch.records)));
      return batches;
    };
    return writer;
  }
}

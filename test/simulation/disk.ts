import fs from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Random } from "./random.ts";

/**
 * A real folder behind `node:fs/promises`, whose calls finish at once, so that no thread decides what comes first.
 * It can be full, and it can lose what was not synced.
 */
export class Disk {
  readonly folder = fs.mkdtempSync(join(tmpdir(), "jobclock-simulation-"));
  readonly #random: Random;
  /** By path, the size from which on its bytes are not synced. */
  readonly #unsyncedFrom = new Map<string, number>();
  isFull = false;
  /** Called after each write and each sync, which are the moments that a crash can fall between. */
  onStep = () => {};

  constructor(random: Random) {
    this.#random = random;
  }

  readonly promises = {
    mkdir: async (...args) => fs.mkdirSync(...args),
    readdir: async (...args) => fs.readdirSync(...args),
    readFile: async (...args) => fs.readFileSync(...args),
    rename: async (...args) => fs.renameSync(...args),
    rm: async (...args) => fs.rmSync(...args),
    stat: async (...args) => fs.statSync(...args),
    open: async (path, flags = "r", mode = undefined) => this.#handle(path, fs.openSync(path, flags, mode)),
  };

  /** What a loss of power would leave now. Gives the function that puts it in place, once the old process has gone. */
  afterPowerLoss(): () => void {
    const files = this.#files().map((path) => {
      const bytes = fs.readFileSync(path);
      const kept = this.#random.between(this.#unsyncedFrom.get(path) ?? bytes.length, bytes.length);
      return { path, bytes: bytes.subarray(0, kept) };
    });
    return () => {
      for (const path of this.#files()) if (!files.some((file) => file.path === path)) fs.rmSync(path);
      for (const { path, bytes } of files) fs.writeFileSync(path, bytes);
      this.#unsyncedFrom.clear();
    };
  }

  remove(): void {
    fs.rmSync(this.folder, { recursive: true, force: true });
  }

  #files(): string[] {
    const paths = fs.readdirSync(this.folder, { recursive: true }).map((name) => join(this.folder, name));
    return paths.filter((path) => fs.statSync(path).isFile());
  }

  #handle(path: string, descriptor: number) {
    const sync = async () => {
      this.#unsyncedFrom.delete(path);
      this.onStep();
    };
    return {
      sync,
      datasync: sync,
      stat: async () => fs.fstatSync(descriptor),
      read: async (...args) => ({ bytesRead: fs.readSync(descriptor, ...args) }),
      truncate: async (size) => fs.ftruncateSync(descriptor, size),
      close: async () => fs.closeSync(descriptor),
      appendFile: async (bytes) => {
        if (!this.#unsyncedFrom.has(path)) this.#unsyncedFrom.set(path, fs.fstatSync(descriptor).size);
        fs.writeSync(descriptor, bytes, 0, this.isFull ? this.#random.between(0, bytes.length - 1) : bytes.length);
        this.onStep();
        if (this.isFull) throw Object.assign(new Error("no space left on device"), { code: "ENOSPC" });
      },
    };
  }
}

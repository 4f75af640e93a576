import { createCipheriv, randomBytes, randomUUID } from "node:crypto";
import { closeSync, openSync, readSync, unlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { UserError } from "@jobclock/engine";
import { reasonOf } from "../sources/walk.ts";

export interface Block {
  position: number;
  length: number;
}

/**
 * A temporary file that has no name, so that it goes when the process does, however that ends. Patches are kept as they
 * were sent, and may hold secrets, so it is encrypted with a key that only this object has.
 */
export class RunFile {
  readonly #key = randomBytes(32);
  #descriptor: number | undefined;
  #length = 0;

  append(text: string): Block {
    const block = { position: this.#length, length: Buffer.byteLength(text) };
    try {
      this.#descriptor ??= openNameless();
      writeFileSync(this.#descriptor, this.#cipherFor(block).update(text));
    } catch (error) {
      throw new UserError(
        `a large audit log is sorted in ${tmpdir()}: ${reasonOf(error)}; set TMPDIR to another folder`,
      );
    }
    this.#length += block.length;
    return block;
  }

  read(block: Block): string {
    const bytes = Buffer.allocUnsafe(block.length);
    readSync(this.#descriptor as number, bytes, 0, block.length, block.position);
    return this.#cipherFor(block).update(bytes).toString();
  }

  close(): void {
    if (this.#descriptor !== undefined) closeSync(this.#descriptor);
    this.#descriptor = undefined;
  }

  /** In counter mode, encrypting again decrypts. Each block counts on from its own position. */
  #cipherFor({ position }: Block) {
    const counter = Buffer.alloc(16);
    counter.writeBigUInt64BE(BigInt(position));
    return createCipheriv("aes-256-ctr", this.#key, counter);
  }
}

function openNameless(): number {
  const path = join(tmpdir(), `jobclock-${randomUUID()}`);
  const descriptor = openSync(path, "wx+", 0o600);
  unlinkSync(path);
  return descriptor;
}

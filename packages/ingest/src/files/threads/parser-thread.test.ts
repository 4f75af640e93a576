import { expect, test } from "vitest";
import { ParserThread } from "./parser-thread.ts";

test("a thread that has died fails later batches too, so that nobody waits for it", async () => {
  // Only a build has the worker's file.
  const thread = new ParserThread({ cluster: "default", as: "records" });
  const batch = { syntax: "json", bytes: Buffer.alloc(0), frames: [], problems: [] };
  await expect(thread.parse(batch)).rejects.toThrow("parse-worker.js");
  await expect(thread.parse(batch)).rejects.toThrow("parse-worker.js");
});

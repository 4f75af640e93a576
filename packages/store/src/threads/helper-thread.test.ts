import { expect, test } from "vitest";
import { HelperThread } from "./helper-thread.ts";

test("a thread that has died fails later tasks too, so that nobody waits for it", async () => {
  // Only a build has the worker's file.
  const thread = new HelperThread();
  await expect(thread.run("prepare", [])).rejects.toThrow("store-worker.js");
  await expect(thread.run("prepare", [])).rejects.toThrow("store-worker.js");
});

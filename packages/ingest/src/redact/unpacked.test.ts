import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { slim } from "./slim.ts";

const workflow = (status) => ({
  apiVersion: "argoproj.io/v1alpha1",
  kind: "Workflow",
  metadata: { name: "wf" },
  status,
});

test("a workflow's compressed nodes are stored as plain ones are", () => {
  const nodes = { "wf-1": { type: "Pod", phase: "Succeeded", templateName: "train", inputs: { token: "hunter2" } } };
  const compressedNodes = gzipSync(JSON.stringify(nodes)).toString("base64");
  const stored = slim(workflow({ compressedNodes }));
  expect(stored).toEqual(slim(workflow({ nodes })));
  expect(stored.status.nodes).toEqual({ "wf-1": { type: "Pod", phase: "Succeeded", templateName: "train" } });
});

test("nodes that cannot be unpacked cost only what they would have told", () => {
  expect(slim(workflow({ phase: "Running", compressedNodes: "bm90IGd6aXA=" })).status).toEqual({ phase: "Running" });
});

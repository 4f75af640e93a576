import { expect, test } from "vitest";
import { Anonymizer } from "./anonymizer.ts";

test("gives a word the same stand-in in names and messages", () => {
  const anonymizer = new Anonymizer();
  const [job, pod] = [anonymizer.text("falcon"), anonymizer.text("falcon-3-x7k2p")];
  expect(pod).toMatch(new RegExp(`^${job}-3-[a-z]{5}$`));
  expect(anonymizer.text("Created pod: falcon-3-x7k2p")).toBe(`Created pod: ${pod}`);
  expect(new Set(Array.from({ length: 60_000 }, (_, n) => anonymizer.text(`w${n}`))).size).toBe(60_000);
});

test("leaves nothing of a company in any field", () => {
  const metadata = {
    name: "acme-1",
    namespace: "acme",
    labels: { "acme.com/owner": "Acme", "app.kubernetes.io/name": "acme", "acme.kubernetes.io/x": "123456789012" },
    ownerReferences: [{ apiVersion: "acme.com/v1", kind: "AcmeRun", name: "acme", uid: "1" }],
  };
  const message = 'Back-off pulling image "123456789012.dkr.ecr.acme.com/société:v2" from 10.20.30.40 {Acme: 極秘}';
  const object = {
    ...{ apiVersion: "v1", kind: "Pod", metadata },
    spec: { nodeName: "ip-10-20-30-40", nodeSelector: { "node-role.kubernetes.io/acme": "ACME" } },
    status: { containerStatuses: [{ name: "acme", state: { waiting: { reason: "ErrImagePull", message } } }] },
  };
  const text = JSON.stringify(new Anonymizer().record({ type: "ADDED", cluster: "Acme", object }));
  expect(text).not.toMatch(/acme|123456789012|10.20.30|soci|極秘/i);
  expect(text).toContain("Back-off pulling image");
});

test("a namespace that is an account's number is replaced, and a long resourceVersion is not", () => {
  const metadata = { name: "train", namespace: "123456789012", resourceVersion: "987654321" };
  const { object } = new Anonymizer().record({
    type: "LISTED",
    cluster: "a",
    object: { apiVersion: "batch/v1", kind: "Job", metadata },
  });
  expect(object.metadata).toMatchObject({
    namespace: expect.stringMatching(/^9\d{6}$/),
    resourceVersion: "987654321",
  });
});

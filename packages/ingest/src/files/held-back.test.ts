import { expect, test } from "vitest";
import { HeldBack } from "./held-back.ts";
import { UID_PENDING } from "./identity/missing-uids.ts";

const POD = { apiVersion: "v1", kind: "Pod", namespace: "ml" };

/** An Event with no UID about the pod of one number, in a watch of 100 pods of which ten are remembered. */
async function matched({ about, after }) {
  const heldBack = new HeldBack(10);
  const involvedObject = { ...POD, name: `pod-${about}`, uid: UID_PENDING };
  const object = { apiVersion: "v1", kind: "Event", metadata: { name: "evicted", uid: "event" }, involvedObject };
  for (let number = 0; number < 100; number++) {
    heldBack.add({
      sightings: [{ ...POD, cluster: "default", name: `pod-${number}`, uid: `uid-${number}` }],
      unidentified: number === after ? [{ type: "ADDED", cluster: "default", object }] : [],
    });
  }
  const warnings = [];
  await heldBack.records({ cluster: "default", warn: (text) => warnings.push(text) });
  return { uid: involvedObject.uid, warnings };
}

test.each([
  { about: 3, after: 5 },
  { about: 50, after: 59 },
  { about: 50, after: 0 },
  { about: 95, after: 99 },
])("an Event without a UID finds its pod anywhere in a long watch: %j", async (places) => {
  expect(await matched(places)).toEqual({ uid: `uid-${places.about}`, warnings: [] });
});

test("one that comes long after its pod is not matched, and that is said", async () => {
  expect(await matched({ about: 3, after: 90 })).toEqual({
    uid: expect.stringMatching(/^no-uid-/),
    warnings: [expect.stringContaining("the 10 before it")],
  });
});

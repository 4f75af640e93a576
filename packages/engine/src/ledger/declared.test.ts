import { describe, expect, test } from "vitest";
import { ledgersOf, only, Story, timeline } from "../testing/story.ts";

const asking = (asks) => ({
  annotations: Object.fromEntries(Object.entries(asks).map(([name, value]) => [`jobclock.dev/${name}`, value])),
});

function declaredOn(asks) {
  const story = new Story();
  story.job(0, "train", {}, asking(asks));
  return story.ledger(1).declared;
}

describe("a workload's own annotations", () => {
  test('a gang is one however "true" is written', () => {
    const story = new Story();
    const job = story.job(0, "train", { parallelism: 2 }, asking({ gang: "True" }));
    job.pod(0, "a").run(0);
    job.pod(0, "b").reject(0);
    expect(timeline(story.ledger(60))).toBe("blocked 60");
  });

  test("every error is told, a misspelt name among them, and the rest is still read", () => {
    expect(declaredOn({ timout: "1h", gang: "yes", "max-wait": "0", grace: " 2m " })).toEqual({
      graceSeconds: 120,
      malformed: [
        expect.stringMatching(/timout is "1h": jobclock knows no such name, only timeout, /),
        expect.stringContaining('gang is "yes": write "true" or "false"'),
        expect.stringContaining("must be above zero"),
      ],
    });
  });

  test("what jobclock writes itself is no error", () => {
    expect(declaredOn({ enforced: "at=x", "paused.activeDeadlineSeconds": "" })).toEqual({ malformed: [] });
  });

  test("an unreadable pause-deadline opts out", () => {
    expect(declaredOn({ "pause-deadline": "no" })).toMatchObject({ pausesDeadline: false, malformed: { length: 1 } });
  });

  test("one in a pod template or among the labels is named once, unless it was only copied down", () => {
    const story = new Story();
    const labels = { "jobclock.dev/grace": "1m" };
    const job = story.job(0, "train", {}, { ...asking({ timeout: "1h" }), labels });
    for (const name of ["a", "b"]) job.pod(0, name, asking({ timeout: "1h", gang: "true" }));
    expect(story.ledger(1).declared.malformed).toEqual([
      "jobclock.dev/grace has no effect as a label: make it an annotation of the Job.",
      "jobclock.dev/gang has no effect on a Pod or in its template: make it an annotation of the Job.",
    ]);
    const onlyPods = story.watch().filter(({ object }) => object.kind === "Pod");
    expect(only(onlyPods, 1).declared.malformed).toEqual([]);
  });
});

describe("a CronJob's annotations", () => {
  /** The CronJob says each of `versions` from its second on, and makes a Job at 100 s. */
  function inheriting(versions, own = {}) {
    const story = new Story();
    const cron = story.create(0, "batch/v1", "CronJob", "nightly");
    for (const [second, asks] of Object.entries(versions)) cron.update(Number(second), { metadata: asking(asks) });
    cron.job(100, "run", {}, asking(own));
    return story;
  }

  test("they are inherited, and the nearest wins", () => {
    const story = inheriting({ 10: { timeout: "1h", "max-wait": "2h", gang: "true" } }, { timeout: "5m" });
    const { declared, gang } = story.ledger(200);
    expect(declared).toMatchObject({ timeoutSeconds: 300, maxWaitSeconds: 7200 });
    expect([gang, declared.inherited]).toEqual([true, { maxWaitSeconds: { kind: "CronJob", name: "nightly" } }]);
  });

  test.each([
    ["set after its creation does not bind it", { 150: { timeout: "1m" } }, undefined],
    ["set in the same second, but first, binds it", { 100: { timeout: "1m" } }, 60],
    ["tightened later does not reach back", { 10: { timeout: "1h" }, 150: { timeout: "1m" } }, 3600],
    ["loosened later is loosened for it too", { 10: { timeout: "1m" }, 150: { timeout: "1h" } }, 3600],
    ["removed later frees it", { 10: { timeout: "1m" }, 150: { timeout: null } }, undefined],
    ["removed after the instant asked for still stands", { 10: { timeout: "1m" }, 250: { timeout: null } }, 60],
  ])("a limit %s", (_, versions, timeoutSeconds) => {
    expect(inheriting(versions).ledger(200).declared.timeoutSeconds).toBe(timeoutSeconds);
  });

  test("a dump does not tell when a limit was set, so only the other annotations apply", () => {
    const { declared } = only(inheriting({ 10: { timeout: "1m", "pause-deadline": "false" } }).dump(200), 200);
    expect(declared).toEqual({ pausesDeadline: false, malformed: [] });
  });

  test("an error says where it is", () => {
    expect(inheriting({ 10: { timeout: "soon", "run-once": "true" } }).ledger(200).declared.malformed).toEqual([
      expect.stringContaining('timeout on CronJob nightly is "soon"'),
      expect.stringContaining("run-once has no effect on CronJob nightly"),
    ]);
  });
});

test("a Namespace's annotations apply where neither the workload nor its CronJob says otherwise", () => {
  const story = new Story();
  const asks = { timeout: "1h", "max-wait": "2h", "pause-deadline": "false" };
  const home = story.create(0, "v1", "Namespace", "ml", { metadata: { namespace: null } });
  story.job(5, "older");
  home.update(10, { metadata: asking(asks) });
  story.create(20, "batch/v1", "CronJob", "nightly", { metadata: asking({ timeout: "5m" }) }).job(100, "run");
  expect(ledgersOf(story.watch(), 200).map(({ declared }) => declared)).toEqual([
    { pausesDeadline: false, malformed: [] },
    {
      ...{ timeoutSeconds: 300, maxWaitSeconds: 7200, pausesDeadline: false, malformed: [] },
      inherited: {
        timeoutSeconds: { kind: "CronJob", name: "nightly" },
        maxWaitSeconds: { kind: "Namespace", name: "ml" },
      },
    },
  ]);
});

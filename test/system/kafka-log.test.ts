import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import { afterAll, describe, expect, onTestFinished, test, vi } from "vitest";
import { readTable } from "../../packages/log/src/kafka/compacted.ts";
import { KafkaLog, SupersededError } from "../../packages/log/src/kafka/index.ts";
import { Session } from "../../packages/log/src/kafka/session.ts";
import { describeLogContract } from "../../packages/log/src/testing/contract.ts";
import { appendAll, batchesIn, podRecord, recordsIn } from "../../packages/log/src/testing/records.ts";
import { FoldedLog } from "../../packages/store/src/index.ts";
import { jobRecords } from "../../packages/store/src/testing/days.ts";
import { startKafka } from "./support/kafka.ts";
import { freePort } from "./support/processes.ts";
import { until } from "./support/until.ts";

const TOPIC_CONFIG = 2;
const [a, b, c] = ["a", "b", "c"].map((name) => podRecord(name));
const tick = (atMs, cluster = "default") => ({ type: "TICK", cluster, fromMs: 0, atMs });

const kafka = await startKafka({ secure: true });
afterAll(() => kafka.stop());

const logAt = (location, env = {}, warnings = []) =>
  new KafkaLog(location, { env, warn: (line) => warnings.push(line) });

function newLog(partitions = 3) {
  const [{ topic, location }, warnings] = [kafka.newLog(partitions), []];
  return { topic, location, warnings, log: logAt(location, {}, warnings) };
}

const createTopic = (topic, configs) =>
  kafka.using("admin", (admin) => {
    const configEntries = Object.entries(configs).map(([name, value]) => ({ name, value }));
    return admin.createTopics({ waitForLeaders: false, topics: [{ topic, numPartitions: 3, configEntries }] });
  });

describeLogContract("Kafka", () => newLog(2).log);

describe("partitions", () => {
  test("keep each namespace in order, and a reader gets a tick once, after all that it vouches for", async () => {
    const { log, topic } = newLog();
    const pods = (atMs) => Array.from({ length: 12 }, (_, n) => podRecord(`p-${n}`, { namespace: `ns-${n}`, atMs }));
    await appendAll(log, [...pods(1), tick(1)], [...pods(2), tick(2)]);

    const read = await recordsIn(log);
    expect(read.map(({ type, atMs }) => `${type} ${atMs}`)).toEqual(
      [1, 2].flatMap((atMs) => [...Array(12).fill(`MODIFIED ${atMs}`), `TICK ${atMs}`]),
    );
    // The writer's first message, and then records and a tick twice.
    const offsets = await kafka.using("admin", (admin) => admin.fetchTopicOffsets(topic));
    expect(offsets.map(({ high }) => high)).toEqual(["5", "5", "5"]);

    const one = await recordsIn(log, { cluster: "default", namespace: "ns-7" });
    expect(one).toEqual(expect.arrayContaining([pods(1)[7], pods(2)[7], tick(2)]));
    expect(one.length).toBeLessThan(read.length);
  });

  test("take records that do not compress into one message", async () => {
    const { log } = newLog();
    const records = Array.from({ length: 30 }, () => podRecord(randomBytes(100_000).toString("base64")));
    await appendAll(log, records);
    expect(await recordsIn(log)).toEqual(records);
    await expect(appendAll(log, [podRecord(randomBytes(1e6).toString("base64"))])).rejects.toThrow(/does not fit/);
  });
});

describe("epochs", () => {
  test("a superseded recorder is told so, is ignored, and cannot move its successor's versions", async () => {
    const { log } = newLog();
    const resume = (pods) => ({ cluster: "default", versions: { pods } });
    const old = await log.openWriter({ cluster: "default" });
    await old.append([a], resume("1"));
    const successor = await log.openWriter({ cluster: "default" });
    const { position } = (await successor.append([c])).at(-1);

    await expect(old.append([b, tick(9)], resume("2"))).rejects.toThrow(SupersededError);
    expect(await recordsIn(log)).toEqual([a, c]);
    const seen = await batchesIn(log);
    expect(await recordsIn(log, { after: seen.at(-1).position })).toEqual([]);
    expect(await log.has(position)).toBe(true);

    const third = await log.openWriter({ cluster: "default" });
    expect(third.resumeVersions("default")).toEqual({ pods: "1" });
    await Promise.all([old, successor, third].map((writer) => writer.close()));
  });

  test("neither another cluster's recorder nor an import supersedes a recorder", async () => {
    const { log } = newLog();
    const writers = [];
    for (const cluster of ["default", "west", "west", undefined]) writers.push(await log.openWriter({ cluster }));
    const [recorder, , west, importer] = writers;
    await west.append([{ ...c, cluster: "west" }]);
    await importer.append([b]);
    await recorder.append([a]);
    expect(await recordsIn(log, { cluster: "default" })).toEqual([b, a]);
    expect(await recordsIn(log)).toHaveLength(3);
    await Promise.all(writers.map((writer) => writer.close()));
  });
});

describe("topics", () => {
  test("are created to keep the log, also by writers that start together", async () => {
    const { location, topic } = newLog();
    const logs = [logAt(location), logAt(location)];
    const writers = await Promise.all(logs.map((log) => log.openWriter()));
    await Promise.all(writers.map((writer) => writer.close()));
    expect(await logs[0].origin()).toBe(await logs[1].origin());

    const configNames = ["cleanup.policy", "message.timestamp.type", "retention.bytes", "retention.ms"];
    const { resources } = await kafka.using("admin", (admin) =>
      admin.describeConfigs({ resources: [{ type: TOPIC_CONFIG, name: topic, configNames }] }),
    );
    expect(resources[0].configEntries.map(({ configValue }) => configValue).sort()).toEqual([
      "-1",
      "-1",
      "LogAppendTime",
      "delete",
    ]);
  });

  test.each([
    ["cleanup.policy", "compact", /cleanup.policy=compact, which would compact the log away/],
    ["cleanup.policy", "compact,delete", /would compact the log away/],
    ["compression.type", "zstd", /compression.type=zstd, which jobclock cannot read/],
    ["max.message.bytes", "50000", /too small/],
  ])("are refused with %s=%s", async (name, value, message) => {
    const { log, topic } = newLog();
    await createTopic(topic, { [name]: value });
    await expect(log.openWriter()).rejects.toThrow(message);
  });

  test("are refused once their partition count has changed", async () => {
    const { log, topic, location } = newLog();
    await appendAll(log, [a]);
    await kafka.using("admin", (admin) => admin.createPartitions({ topicPartitions: [{ topic, count: 5 }] }));
    const refusal = () => recordsIn(logAt(location)).then(String, String);
    await expect.poll(refusal, { timeout: 30_000 }).toMatch(/written with 3 partitions and now has 5/);
    await expect(log.openWriter()).rejects.toThrow(/now has 5/);
  });

  test("are not created by a reader", async () => {
    const { log, topic } = newLog();
    await expect(recordsIn(log)).rejects.toThrow(/there is no log at kafka:/);
    expect(await kafka.using("admin", (admin) => admin.listTopics())).not.toContain(topic);
  });

  test("what retention has removed is a gap, for a new reader and for one that was behind", async () => {
    const { log, topic } = newLog(1);
    const late = podRecord("late", { atMs: 9_000 });
    const [first] = await appendAll(log, [a], [b], [late]);
    await kafka.using("admin", async (admin) => {
      await admin.fetchTopicOffsets(topic);
      await admin.deleteTopicRecords({ topic, partitions: [{ partition: 0, offset: "3" }] });
    });

    const gap = { type: "GAP", cluster: "default", fromMs: 0, atMs: 9_000, reason: expect.stringMatching(/retention/) };
    expect(await recordsIn(log)).toEqual([gap, late]);
    expect(await recordsIn(log, { after: first.position })).toEqual([gap, late]);
  });

  test("a stranger's message is skipped with a warning", async () => {
    const { log, topic, warnings } = newLog(1);
    await appendAll(log, [a]);
    await kafka.using("producer", (producer) => producer.send({ topic, messages: [{ value: "hello" }] }));
    await appendAll(log, [b]);
    expect(await recordsIn(log)).toEqual([a, b]);
    expect(warnings).toEqual([expect.stringMatching(/not jobclock's, from offset 2/)]);
  });
});

test("a reader with a cache reads only what is new, and keeps nothing that the topic has lost", async () => {
  const { location, topic } = newLog(1);
  const log = new KafkaLog(location, { env: {}, warn: expect.fail, cacheRoot: join(kafka.folder, "cache/jobclock") });
  const feed = vi.spyOn(FoldedLog.prototype, "feed");
  onTestFinished(() => feed.mockRestore());
  async function replayAfter(name) {
    await appendAll(log, jobRecords("ml", name, { created: 0, ends: 60 }));
    feed.mockClear();
    const uids = await FoldedLog.using(log, "reader", (folded) => [...folded.workloads()].map(({ uid }) => uid));
    return { uids: uids.sort(), batchesRead: feed.mock.calls.length };
  }
  await replayAfter("first");
  expect(await replayAfter("second")).toEqual({ uids: ["first", "second"], batchesRead: 1 });
  await kafka.using("admin", async (admin) => {
    await admin.fetchTopicOffsets(topic);
    await admin.deleteTopicRecords({ topic, partitions: [{ partition: 0, offset: "2" }] });
  });
  expect((await replayAfter("third")).uids).toEqual(["second", "third"]);
});

describe("connections", () => {
  const secureLog = (env) => logAt(`kafka://${kafka.secureAddress}/secure?partitions=1`, env);
  const signedIn = () => ({ KAFKA_TLS_CA_FILE: kafka.caFile, KAFKA_USERNAME: "jobclock" });

  test("take TLS and SASL from the environment or from files", async () => {
    const KAFKA_PASSWORD_FILE = join(kafka.folder, "password");
    writeFileSync(KAFKA_PASSWORD_FILE, `${kafka.password}\n`);
    await appendAll(secureLog({ ...signedIn(), KAFKA_PASSWORD_FILE }), [a]);
    const plain = { ...signedIn(), KAFKA_PASSWORD: kafka.password, KAFKA_SASL_MECHANISM: "PLAIN" };
    expect(await recordsIn(secureLog(plain))).toEqual([a]);
  });

  /** The broker of these tests takes any token that is unsigned and has not expired. */
  function tokenOf(lifeSeconds) {
    const iat = Math.floor(Date.now() / 1000) - 600;
    const parts = [{ alg: "none" }, { sub: "jobclock", iat, exp: iat + 600 + lifeSeconds }];
    return `${parts.map((part) => Buffer.from(JSON.stringify(part)).toString("base64url")).join(".")}.`;
  }

  test("take an OAuth token from a file, which is read again, and say when it is refused", async () => {
    const KAFKA_OAUTH_TOKEN_FILE = join(kafka.folder, "token");
    const log = secureLog({ KAFKA_TLS_CA_FILE: kafka.caFile, KAFKA_OAUTH_TOKEN_FILE });
    writeFileSync(KAFKA_OAUTH_TOKEN_FILE, tokenOf(-300));
    await expect(log.openWriter()).rejects.toThrow(/refused the OAuth token: .*invalid_token/);
    writeFileSync(KAFKA_OAUTH_TOKEN_FILE, `${tokenOf(600)}\n`);
    await appendAll(log, [b]);
    expect(await recordsIn(log)).toContainEqual(b);
  });

  test("get one OAuth token for all by client credentials, and outlast a provider's hiccup", async () => {
    const asked = [];
    const provider = createServer(async (request, response) => {
      asked.push(await text(request));
      const isKnown = request.headers.authorization === `Basic ${btoa("jobclock:s%26cret")}`;
      response.statusCode = asked.length === 1 ? 503 : isKnown ? 200 : 401;
      response.end(
        JSON.stringify(isKnown ? { access_token: tokenOf(600), expires_in: 600 } : { error: "invalid_client" }),
      );
    }).listen(0, "127.0.0.1");
    onTestFinished(() => void provider.close());
    await once(provider, "listening");
    const env = {
      KAFKA_TLS_CA_FILE: kafka.caFile,
      KAFKA_OAUTH_TOKEN_URL: `http://127.0.0.1:${provider.address().port}/token`,
      KAFKA_OAUTH_CLIENT_ID: "jobclock",
      KAFKA_OAUTH_CLIENT_SECRET: "s&cret",
      KAFKA_OAUTH_SCOPE: "kafka",
      KAFKA_OAUTH_EXTENSIONS: "logicalCluster=lkc-1, identityPoolId=pool-1",
    };
    await appendAll(secureLog(env), [c]);
    expect(await recordsIn(secureLog(env))).toContainEqual(c);
    expect(asked).toEqual(Array(2).fill("grant_type=client_credentials&scope=kafka"));
    const wrong = secureLog({ ...env, KAFKA_OAUTH_CLIENT_SECRET: "wrong" });
    await expect(recordsIn(wrong)).rejects.toThrow("gave no token: status 401 (invalid_client)");
  });

  test("that fail say why", async () => {
    const closed = `127.0.0.1:${await freePort()}`;
    const logs = [
      secureLog({ ...signedIn(), KAFKA_PASSWORD: "wrong" }),
      secureLog({ KAFKA_USERNAME: "jobclock", KAFKA_PASSWORD: kafka.password }),
      secureLog({}),
      logAt(`kafka://${closed}/log`),
    ];
    expect(await Promise.all(logs.map((log) => recordsIn(log).catch(String)))).toEqual([
      expect.stringMatching(/authentication failed/i),
      expect.stringMatching(/self.signed certificate/),
      expect.stringMatching(/other TLS or SASL settings/),
      expect.stringContaining(`ECONNREFUSED ${closed}`),
    ]);
  });
});

test("a reader gets past the empty batch that compaction leaves of an aborted transaction", async () => {
  const topic = "compacted";
  const configEntries = Object.entries({ "cleanup.policy": "compact", "segment.ms": "3000" }).map(([name, value]) => ({
    name,
    value,
  }));
  await kafka.using("admin", (admin) => admin.createTopics({ topics: [{ topic, numPartitions: 1, configEntries }] }));
  const send = (key, commits) =>
    kafka.using(
      "producer",
      async (producer) => {
        const transaction = await producer.transaction();
        await transaction.send({ topic, messages: [{ key, value: key }] });
        if (commits) await transaction.commit();
      },
      { transactionalId: "engine", idempotent: true },
    );
  await send("first", true);
  await send("aborted", false);
  await sleep(4000);
  await send("last", true);

  const session = new Session(new KafkaLog(`kafka://${kafka.address}/${topic}`, { env: {}, warn() {} }).client);
  const isStuckAt = async (offset) => (await session.fetch(topic, new Map([[0, offset]])))[0].next === offset;
  await until(() => isStuckAt(2), "compaction to leave an empty batch");
  const table = new Map();
  await readTable(session, { topic, partition: 0 }, table);
  session.close();
  expect([...table.keys()]).toEqual(["first", "last"]);
});

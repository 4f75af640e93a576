import { randomBytes } from "node:crypto";
import { mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { freePort, run, start } from "./processes.ts";
import { cachedFolder, tool } from "./tools.ts";

const VERSION = "4.1.0";
const POM = fileURLToPath(new URL("kafka.pom.xml", import.meta.url));
const COPY_JARS = "org.apache.maven.plugins:maven-dependency-plugin:3.6.1:copy-dependencies";
// Starts in half the time, which matters more here than the broker's top speed.
const JVM = ["-Xmx512m", "-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1"];

const { Kafka, logLevel } = createRequire(new URL("../../../packages/log/", import.meta.url))("kafkajs");

async function succeed(program, args, options?) {
  const { status, stdout, stderr } = await run(program, args, options);
  if (status !== 0) throw new Error(`${program} ${args.join(" ")} failed:\n${(stdout + stderr).slice(-2000)}`);
}

/** A certificate for 127.0.0.1 that is its own authority. */
async function makeCertificate(javaHome, folder, password) {
  const store = ["-alias", "broker", "-keystore", join(folder, "broker.p12"), "-storepass", password];
  const subject = ["-keyalg", "EC", "-dname", "CN=broker", "-ext", "SAN=IP:127.0.0.1"];
  await succeed(join(javaHome, "bin/keytool"), ["-genkeypair", ...store, ...subject]);
  await succeed(join(javaHome, "bin/keytool"), ["-exportcert", "-rfc", "-file", join(folder, "ca.pem"), ...store]);
}

function settingsOf({ folder, password, ports: [plain, controller, secure] }) {
  const clients = `PLAINTEXT://127.0.0.1:${plain}${secure ? `,SASL_SSL://127.0.0.1:${secure}` : ""}`;
  const login = "org.apache.kafka.common.security";
  const security = `
    ssl.keystore.location=${join(folder, "broker.p12")}
    ssl.keystore.password=${password}
    sasl.enabled.mechanisms=PLAIN,SCRAM-SHA-512,OAUTHBEARER
    listener.name.sasl_ssl.oauthbearer.sasl.jaas.config=${login}.oauthbearer.OAuthBearerLoginModule required unsecuredLoginStringClaim_sub="broker";
    listener.name.sasl_ssl.plain.sasl.jaas.config=${login}.plain.PlainLoginModule required user_jobclock="${password}";
    listener.name.sasl_ssl.scram-sha-512.sasl.jaas.config=${login}.scram.ScramLoginModule required;`;
  return `
    process.roles=broker,controller
    node.id=1
    log.dirs=${join(folder, "data")}
    listeners=${clients},CONTROLLER://127.0.0.1:${controller}
    advertised.listeners=${clients}
    controller.listener.names=CONTROLLER
    listener.security.protocol.map=PLAINTEXT:PLAINTEXT,SASL_SSL:SASL_SSL,CONTROLLER:PLAINTEXT
    controller.quorum.voters=1@127.0.0.1:${controller}
    offsets.topic.replication.factor=1
    offsets.topic.num.partitions=1
    transaction.state.log.replication.factor=1
    transaction.state.log.min.isr=1
    transaction.state.log.num.partitions=1
    group.initial.rebalance.delay.ms=0
    broker.session.timeout.ms=3000
    broker.heartbeat.interval.ms=500
    log.cleaner.backoff.ms=500
    log.cleaner.dedupe.buffer.size=8000000
    ${secure ? security : ""}`;
}

/** Apache Kafka from Maven Central: one broker on loopback. With `secure`, it also has a port for SASL over TLS. */
export async function startKafka({ secure = false } = {}) {
  const java = await tool("java");
  const javaHome = dirname(dirname(realpathSync(java)));
  const jars = await cachedFolder(`kafka-${VERSION}`, async (into) => {
    const args = ["-B", "-q", "-f", POM, COPY_JARS, `-Dkafka.version=${VERSION}`, `-DoutputDirectory=${into}`];
    await succeed(await tool("mvn"), args, { env: { JAVA_HOME: javaHome } });
  });
  const folder = mkdtempSync(join(tmpdir(), "jobclock-kafka-"));
  // The commands that tests start keep their caches of topics here, and not in the user's home.
  process.env.XDG_CACHE_HOME = join(folder, "caches");
  const password = randomBytes(12).toString("hex");
  const ports = [await freePort(), await freePort(), ...(secure ? [await freePort()] : [])];
  const config = join(folder, "server.properties");
  writeFileSync(config, settingsOf({ folder, password, ports }));
  if (secure) await makeCertificate(javaHome, folder, password);
  const jvm = [...JVM, "-cp", join(jars, "*")];
  const user = `SCRAM-SHA-512=[name=jobclock,password=${password}]`;
  const clusterId = `A${randomBytes(16).toString("base64url").slice(1)}`;
  await succeed(java, [...jvm, "kafka.tools.StorageTool", "format", "-t", clusterId, "-c", config, "-S", user]);

  let [broker, topics] = [undefined, 0];
  const kafka = {
    folder,
    password,
    address: `127.0.0.1:${ports[0]}`,
    secureAddress: `127.0.0.1:${ports[2]}`,
    caFile: join(folder, "ca.pem"),
    /** A log that does not exist yet. */
    newLog(partitions = 3) {
      const topic = `log-${++topics}`;
      return { topic, location: `kafka://${kafka.address}/${topic}?partitions=${partitions}` };
    },
    /** Hands `use` a connected kafkajs "admin" or "producer". */
    async using(role, use, options?) {
      const client = new Kafka({ brokers: [kafka.address], logLevel: logLevel.NOTHING, retry: { retries: 10 } })[role](
        options,
      );
      await client.connect();
      try {
        return await use(client);
      } finally {
        await client.disconnect();
      }
    },
    async start() {
      broker = start(java, [...jvm, "kafka.Kafka", config]);
      await broker.says(/Kafka Server started/);
    },
    kill: () => broker.stop("SIGKILL"),
    async stop() {
      await kafka.kill();
      rmSync(folder, { recursive: true, force: true });
    },
  };
  await kafka.start();
  return kafka;
}

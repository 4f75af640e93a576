import type { Address } from "@jobclock/server";
import { type Command, InvalidArgumentError, Option } from "commander";
import { parseCount } from "./controllers.ts";

function parseAddress(text: string): Address {
  const [, bracketed, plain, port] = /^(?:\[([0-9a-f:.]+)\]|([\w.-]*)):(\d{1,5})$/i.exec(text) ?? [];
  if (port === undefined || Number(port) > 65_535) {
    throw new InvalidArgumentError("write HOST:PORT, such as 127.0.0.1:8080, or :8080 for every interface");
  }
  return { host: bracketed ?? plain ?? "", port: Number(port) };
}

function parseMetricKeys(text: string, earlier: string[] = []): string[] {
  const keys = text.split(",");
  if (keys.every((key) => /^(namespace|queue|cluster-queue|kind|label:[\w./-]+)$/.test(key)))
    return [...earlier, ...keys];
  throw new InvalidArgumentError(
    "write namespace, queue, cluster-queue, kind or label:KEY, such as namespace,label:team",
  );
}

const LISTEN_DEFAULT = "127.0.0.1:8080";

export const addHttpOptions = (command: Command): Command =>
  command
    .addOption(
      new Option("--listen <host:port>", "where the page and the API answer; off loopback, it takes TLS and a token")
        .argParser(parseAddress)
        .default(parseAddress(LISTEN_DEFAULT), LISTEN_DEFAULT),
    )
    .option("--metrics-listen <host:port>", "a second port for health and metrics, with no token", parseAddress)
    .option(
      "--metrics-label <keys>",
      "split metrics by namespace, queue, kind or label:KEY (repeatable)",
      parseMetricKeys,
    )
    .option(
      "--metrics-label-sets <count>",
      "the most label sets in a cluster; the rest share one (default: 200)",
      parseCount,
    )
    .option("--require-token", "ask for a Kubernetes token on loopback too, as behind a proxy")
    .option("--tls-cert <file>", "serve HTTPS on --listen with this PEM certificate")
    .option("--tls-key <file>", "the certificate's private key")
    .addOption(
      new Option("--plain-http", "answer the API off loopback without TLS, as behind a mesh that encrypts").conflicts(
        "tlsCert",
      ),
    );

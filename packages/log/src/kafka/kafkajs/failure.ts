import { BrokerError } from "../broker.ts";

interface Failure extends Error {
  type?: string;
  code?: string | number;
  errors?: Failure[];
}

/** What no wait will mend. */
const LASTING =
  /AUTHORIZATION_FAILED|SASL_AUTHENTICATION|KafkaJSSASL|UNSUPPORTED_|INVALID_(TOPIC|CONFIG|REPLICATION|TIMESTAMP)|POLICY_VIOLATION|TOO_LARGE|NotImplemented|DoesNotSupport/;
const LOST_CONNECTION = /KafkaJSConnection|KafkaJSRequestTimeout/;

/** kafkajs wraps an error at each level of retries. */
export function causeOf(error: unknown): Failure {
  const failure = error as Failure;
  const inner = failure.cause ?? failure.errors?.[0];
  return inner instanceof Error ? causeOf(inner) : failure;
}

function translate(error: unknown): unknown {
  const cause = causeOf(error);
  const { name, message, code, type } = cause;
  if (cause instanceof BrokerError) return cause;
  if (!name.startsWith("KafkaJS")) return error;
  const wasHungUpOn = LOST_CONNECTION.test(name) && /closed|timeout|timed out|reset|before secure/i.test(message);
  const hint = wasHungUpOn ? " (a broker also hangs up if it expects other TLS or SASL settings)" : "";
  const words = message.replace(/\s+/g, " ").trim();
  // Node gives no message when each address of a host has refused.
  return new BrokerError(
    `${words.endsWith(":") ? `${words} ${code}` : words}${hint}`,
    !LASTING.test(`${name} ${type}`),
  );
}

/** Turns kafkajs's errors into `BrokerError`s, and leaves others as they are. */
export const translated = <Result>(request: Promise<Result>): Promise<Result> =>
  request.catch((error) => Promise.reject(translate(error)));

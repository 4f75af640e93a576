import { expect, test } from "vitest";
import { securityOf } from "./security.ts";

const CLIENT = { KAFKA_OAUTH_CLIENT_ID: "id", KAFKA_OAUTH_CLIENT_SECRET: "secret" };

test("a token chooses OAUTHBEARER, over TLS", async () => {
  const { ssl, sasl } = securityOf({ KAFKA_OAUTH_TOKEN: "a.b.c" });
  expect([ssl !== undefined, sasl.mechanism, await sasl.token()]).toEqual([true, "oauthbearer", "a.b.c"]);
});

test("a token cannot bring fields of its own", async () => {
  await expect(securityOf({ KAFKA_OAUTH_TOKEN: "a\x01b=c" }).sasl.token()).rejects.toThrow("characters");
});

// These settings are only read: nothing connects.
test.each([
  [{ KAFKA_SASL_MECHANISM: "OAUTHBEARER" }, "needs KAFKA_OAUTH_TOKEN_FILE"],
  [{ KAFKA_OAUTH_TOKEN: "a", KAFKA_USERNAME: "b" }, "not both"],
  [{ KAFKA_OAUTH_TOKEN: "a", KAFKA_OAUTH_EXTENSIONS: "auth=b" }, "NAME=VALUE"],
  [{ ...CLIENT, KAFKA_OAUTH_TOKEN_URL: "http://issuer.invalid/token" }, "must be an https URL"],
  [{ KAFKA_OAUTH_TOKEN_URL: "https://issuer.invalid/token" }, "KAFKA_OAUTH_CLIENT_ID"],
])("%o is refused", (env, message) => {
  expect(() => securityOf(env)).toThrow(message);
});

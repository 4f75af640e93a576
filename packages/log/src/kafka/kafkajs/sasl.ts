import type { Mechanism, SASLOptions } from "kafkajs";
import { BrokerError } from "../broker.ts";
import type { Bearer } from "../oauth.ts";
import type { Sasl } from "../security.ts";

const LENGTH_BYTES = 4;

/** RFC 7628, after its length. */
function greetingOf(token: string, extensions: string[]): Buffer {
  const text = Buffer.from(["n,,", `auth=Bearer ${token}`, ...extensions, "", ""].join("\x01"));
  const length = Buffer.alloc(LENGTH_BYTES);
  length.writeUInt32BE(text.length);
  return Buffer.concat([length, text]);
}

/** kafkajs's own mechanism does not read the answer, and so takes a refused token for a connection that was lost. */
const oauthBearer = (bearer: Bearer): Mechanism => ({
  mechanism: "oauthbearer",
  authenticationProvider: ({ saslAuthenticate }) => ({
    async authenticate() {
      const greeting = greetingOf(await bearer.token(), bearer.extensions);
      const refusal = await saslAuthenticate({
        request: { encode: () => greeting },
        response: { decode: (bytes) => bytes.subarray(LENGTH_BYTES), parse: (bytes) => bytes.toString() },
      });
      if (refusal) throw new BrokerError(`the broker refused the OAuth token: ${refusal}`, false);
    },
  }),
});

export const saslFor = (sasl: Sasl): SASLOptions | Mechanism =>
  sasl.mechanism === "oauthbearer" ? oauthBearer(sasl) : (sasl as SASLOptions);

import { BlockList, isIP } from "node:net";
import { HTTPException } from "hono/http-exception";
import type { Gate } from "./caller.ts";

const LOOPBACK = new BlockList();
LOOPBACK.addSubnet("127.0.0.0", 8);
LOOPBACK.addAddress("::1", "ipv6");

export function isLoopback(hostname: string): boolean {
  const address = hostname.replace(/^\[(.*)\]$/, "$1");
  const version = isIP(address);
  return version ? LOOPBACK.check(address, version === 6 ? "ipv6" : "ipv4") : address.toLowerCase() === "localhost";
}

/** A web page can point its own name at 127.0.0.1 and so reach us, but it cannot hide that name from the Host header. */
export const loopbackGate: Gate = async ({ host = "" }) => {
  if (isLoopback(host.replace(/:\d+$/, ""))) return {};
  throw new HTTPException(403, {
    message: "this service answers only to localhost: behind a proxy, start it with --require-token",
  });
};

import { BlockList, isIP } from "node:net";
import { UserError } from "@jobclock/engine";

/** kubectl never sends these through a proxy. */
const ALWAYS_DIRECT = ["localhost", "127.0.0.0/8", "::1"];

const familyOf = (address: string) => (isIP(address) === 6 ? "ipv6" : "ipv4");
const unbracketed = (host: string): string => host.replace(/^\[(.*)\]$/, "$1");

function isInSubnet(host: string, address: string, prefix: number): boolean {
  if (!isIP(host) || !isIP(address) || !(prefix >= 0 && prefix <= (isIP(address) === 6 ? 128 : 32))) return false;
  const subnet = new BlockList();
  subnet.addSubnet(address, prefix, familyOf(address));
  return subnet.check(host, familyOf(host));
}

/** One entry of NO_PROXY, by Go's rules. Unlike most, they take CIDRs, which is how a cluster's addresses are given. */
function exempts(entry: string, host: string, port: string): boolean {
  if (entry === "*") return true;
  const [address = "", prefix] = entry.split("/");
  if (prefix) return isInSubnet(host, address, Number(prefix));
  const [, withPort, onlyPort = port] = (!isIP(entry) && /^(.+):(\d+)$/.exec(entry)) || [];
  if (onlyPort !== port) return false;
  const name = unbracketed(withPort ?? entry);
  if (isIP(name)) return isInSubnet(host, name, isIP(name) === 6 ? 128 : 32);
  // A leading dot means subdomains only.
  return /^\*?\./.test(name) ? host.endsWith(name.replace("*", "")) : host === name || host.endsWith(`.${name}`);
}

/** The proxy that kubectl would take from the environment for this server. */
export function proxyFromEnvironment(server: string, env = process.env): string | undefined {
  const { protocol, hostname, port } = new URL(server);
  const [variable, portDefault] = protocol === "https:" ? ["HTTPS_PROXY", "443"] : ["HTTP_PROXY", "80"];
  const read = (name: string) => env[name] || env[name.toLowerCase()] || "";
  const proxy = read(variable);
  const entries = [...ALWAYS_DIRECT, ...read("NO_PROXY").toLowerCase().split(",")].map((entry) => entry.trim());
  if (!proxy || entries.some((entry) => entry && exempts(entry, unbracketed(hostname), port || portDefault)))
    return undefined;
  const url = proxy.includes("://") ? proxy : `http://${proxy}`;
  // The message leaves it out, since it can hold a password.
  if (!/^(https?|socks5h?):/.test(url) || !URL.canParse(url))
    throw new UserError(`${variable} is no http, https or socks5 URL`);
  return url;
}

import { expect, test } from "vitest";
import { proxyFromEnvironment } from "./proxy.ts";

const PROXY = "http://proxy.test:3128";

test.each([
  ["https://api.corp.test", "", true],
  ["https://api.corp.test", "*", false],
  ["https://api.corp.test", "other.test, CORP.test", false],
  ["https://api.corp.test", "orp.test", true],
  ["https://corp.test", ".corp.test", true],
  ["https://api.corp.test", "*.corp.test", false],
  ["https://api.corp.test", "corp.test:443", false],
  ["https://api.corp.test:6443", "corp.test:443", true],
  ["https://10.96.0.1", "10.96.0.0/12", false],
  ["https://10.196.0.1", "10.96.0.0/12,10.0.0.0/99,x/y", true],
  ["https://10.96.0.1:6443", "10.96.0.1", false],
  ["https://[fd00::1]", "fd00::/8", false],
  ["https://[fd00::1]:6443", "[fd00:0::1]:6443", false],
  ["https://localhost:6443", "", false],
  ["https://127.0.0.2:6443", "", false],
  ["https://[::1]:6443", "", false],
])("%s with NO_PROXY=%j takes the proxy: %s", (server, NO_PROXY, isProxied) => {
  expect(proxyFromEnvironment(server, { HTTPS_PROXY: PROXY, NO_PROXY })).toBe(isProxied ? PROXY : undefined);
});

test("each scheme has its variable, in either case, and a bare host is an HTTP proxy", () => {
  expect(proxyFromEnvironment("https://api.test", { HTTP_PROXY: PROXY })).toBeUndefined();
  expect(proxyFromEnvironment("http://api.test", { http_proxy: "proxy.test:3128" })).toBe(PROXY);
});

test("a proxy that cannot be used is refused without being quoted", () => {
  const env = { HTTPS_PROXY: "ftp://ada:secret@proxy.test" };
  expect(() => proxyFromEnvironment("https://api.test", env)).toThrow(/^HTTPS_PROXY is no http, https or socks5 URL$/);
});

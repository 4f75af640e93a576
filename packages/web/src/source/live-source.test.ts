import { afterEach, expect, test, vi } from "vitest";
import { Silence } from "./api.ts";
import { liveSource } from "./live-source.ts";
import { readPaste } from "./token.ts";

afterEach(() => vi.unstubAllGlobals());

function answering(respond) {
  vi.stubGlobal("sessionStorage", { getItem: () => null });
  vi.stubGlobal("fetch", async (url) => respond(url));
}

const unreachable = () => Promise.reject(new TypeError("Failed to fetch"));
const faultOf = () =>
  liveSource()
    .outline(new AbortController().signal)
    .catch((error) => error);

test.each([
  ["the network is down", unreachable],
  ["a proxy cannot reach it", () => new Response("<h1>Bad Gateway</h1>", { status: 502 })],
])("the service is lost when %s", async (_, respond) => {
  answering(respond);
  expect(await faultOf()).toBeInstanceOf(Silence);
});

test("a service that cannot reach its cluster is not lost", async () => {
  answering(() => Response.json({ error: "the cluster did not answer a TokenReview" }, { status: 503 }));
  expect(await faultOf()).toMatchObject({ status: 503, message: expect.stringContaining("the cluster did not") });
  answering((url) => (url === "healthz" ? new Response("ok") : unreachable()));
  expect(await faultOf()).toMatchObject({ status: 504, message: expect.stringContaining("is up") });
});

test("a cluster's text reaches the service as one value", async () => {
  answering((url) => Response.json([...new URLSearchParams(url.split("?")[1])]));
  expect(await liveSource().listing({ where: [["queue", "a&b=c#d"]], sinceMs: 0 })).toEqual([
    ["since", "1970-01-01T00:00:00Z"],
    ["where", "queue=a&b=c#d"],
  ]);
});

test.each(["a.b-c", " a.b-c\n", "Bearer a.b-c", '"Authorization: bearer a.b-c"', "a.b\n-c"])(
  "%j is a token",
  (paste) => {
    expect(readPaste(paste)).toEqual({ text: "a.b-c" });
  },
);

test("what no header can carry is refused before it is kept", () => {
  for (const paste of [" ", "Bearer ", "a.b…", "x".repeat(100_000)]) expect(readPaste(paste)).toHaveProperty("fault");
});

import { join } from "node:path";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { startFreezer } from "../recording/freezer.ts";
import * as support from "../support/index.ts";
import { startService } from "../support/service.ts";
import { button, listsOnly, region, tile, useBrowser } from "./browser.ts";

const { createAccount, createJob, createNamespace, grant, until } = support;
const { visit } = useBrowser();

const LIST_PODS = [{ apiGroups: [""], resources: ["pods"], verbs: ["list"] }];
const EVERY_READ = [{ apiGroups: ["*"], resources: ["*"], verbs: ["get", "list", "watch"] }];

let plane;
let guarded;

const serveAs = (kubeconfig, name, ...flags) =>
  startService(["serve", `--log=${join(plane.folder, name)}`, "--no-events", ...flags], { kubeconfig });

async function serveFor({ onTestFinished }, ...call) {
  const service = await serveAs(...call);
  onTestFinished(() => service.stop("SIGKILL"));
  return service;
}

beforeAll(async () => {
  plane = await support.startControlPlane();
  for (const namespace of ["ml", "vision", "quiet"]) await createNamespace(plane.api, namespace);
  await createJob(plane.api, "ml", "train");
  for (const name of ["sweep-1", "sweep-2"]) await createJob(plane.api, "vision", name);
  await createJob(plane.api, "quiet", "later", { spec: { suspend: true } });
  guarded = await serveAs(plane.kubeconfig, "guarded", "--require-token");
});

afterAll(async () => {
  await guarded?.stop();
  await plane?.stop();
});

const health = (page) => page.getByRole("alert", { name: "Health" });
const isLive = (page) => page.getByRole("banner").getByText(/^Live/);

async function signIn(page, paste) {
  await page.getByLabel("Token").fill(paste);
  await page.keyboard.press("Enter");
}

// The service keeps its verdict on a right for half a minute, which the other tests fill.
describe.concurrent("the live page", () => {
  test("follows a RoleBinding that goes and one that comes", async (context) => {
    const token = await createAccount(plane.api, "ml", "ada", LIST_PODS, "ml");
    const fleet = await visit(context, guarded.url);
    const workload = await visit(context, guarded.url);
    for (const page of [fleet, workload]) await signIn(page, token);
    await listsOnly(fleet, ["train"]);
    await region(workload, "Workloads").getByRole("link").click();
    await region(workload, "Verdict").waitFor();

    const bindings = "/apis/rbac.authorization.k8s.io/v1/namespaces/ml/rolebindings";
    await grant(plane.api, "ml", "ada", LIST_PODS, "vision");
    await plane.api.request("DELETE", `${bindings}/${(await plane.api.get(bindings)).items[0].metadata.name}`);
    await listsOnly(fleet, ["sweep-1", "sweep-2"]);
    await fleet.getByText("2 workloads · ").waitFor();
    await workload.getByRole("heading", { name: "No such workload" }).waitFor();
    await until(async () => !(await workload.title()).includes("train"));
  });

  test("takes any reasonable paste, says when a token has no rights, and forgets all at sign-out", async (context) => {
    const page = await visit(context, guarded.url);
    await signIn(page, "x".repeat(100_000));
    await page.getByText("too long for a token").waitFor();
    await signIn(page, "not-a-token");
    await page.getByText("does not accept that token").waitFor();
    await signIn(page, await createAccount(plane.api, "quiet", "nobody", [], "quiet"));
    await page.getByText("may not list pods in any namespace").waitFor();
    await button(page, "Sign out").click();

    await signIn(page, `Bearer ${await createAccount(plane.api, "ml", "sre", LIST_PODS)}`);
    await region(page, "Workloads").getByRole("link", { name: "train" }).click();
    await until(async () => (await page.title()).includes("train"));
    await button(page, "Sign out").click();
    await until(async () => (await page.title()) === "Sign in · jobclock");
    expect(await page.evaluate(() => sessionStorage.length)).toBe(0);
  });

  test("says that a cluster is out of sight when the recorder's token is revoked", async (context) => {
    const token = await createAccount(plane.api, "quiet", "recorder", EVERY_READ);
    const service = await serveFor(context, plane.kubeconfigFor({ user: { token } }), "revoked", "-n", "quiet");
    const page = await visit(context, service.url, { width: 1280, height: 400 });
    await isLive(page).waitFor();
    await tile(page, "Stalled now").getByText("nothing is blocked").waitFor();

    await plane.api.request("DELETE", "/api/v1/namespaces/quiet/serviceaccounts/recorder");
    await health(page).getByText("does not accept the recorder's credentials").waitFor();
    expect(await isLive(page).count()).toBe(0);
    expect(await tile(page, "Stalled now").locator("b").textContent()).toBe("unknown");
    await region(page, "Workloads").scrollIntoViewIfNeeded();
    expect((await health(page).boundingBox()).y).toBe(0);
  });

  test("comes back after a silent cut of the network, and after a first load that failed", async (context) => {
    const service = await serveFor(context, plane.kubeconfig, "cut", "-n", "ml");
    const freezer = await startFreezer(Number(new URL(service.url).port));
    context.onTestFinished(() => freezer.close());
    const page = await visit(context, freezer.address.replace("https", "http"));
    await page.route("**/{api/**,healthz}*", (route) => route.abort());
    await page.reload();
    await page.getByText("The page keeps trying").waitFor();
    expect(await page.locator("main").textContent()).not.toContain("Failed to fetch");
    await page.unrouteAll();
    await isLive(page).waitFor();

    freezer.freeze();
    await health(page).getByText("The jobclock service does not answer").waitFor();
    expect(await isLive(page).count()).toBe(0);
    freezer.thaw();
    await isLive(page).waitFor();
    await listsOnly(page, ["train"]);
  });

  test("eight tabs work at once, and tell a lost cluster from a lost service", async (context) => {
    const apiServer = await plane.spareApiServer();
    await apiServer.start();
    const service = await serveFor(context, apiServer.kubeconfig, "outage", "-n", "ml");
    const page = await visit(context, service.url);
    const others = await Promise.all(Array.from({ length: 7 }, () => page.context().newPage()));
    for (const tab of others) {
      await tab.goto(service.url);
      await listsOnly(tab, ["train"]);
    }
    await Promise.all(others.map((tab) => tab.close()));
    await isLive(page).waitFor();

    await apiServer.kill();
    await health(page).getByText("Cluster default is out of sight").waitFor();
    expect(await isLive(page).count()).toBe(0);
    await service.stop("SIGKILL");
    await health(page).getByText("The jobclock service does not answer").waitFor();
    expect(await health(page).textContent()).not.toContain("Cluster");
  });
});

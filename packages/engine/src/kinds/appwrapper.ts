import { CONDITIONS, condition, sinceOf } from "../model/conditions.ts";
import { earliest, instant } from "../model/time.ts";
import { defineKind } from "./adapter.ts";
import { managerOf } from "./common.ts";
import { appWrapperControls } from "./controls/index.ts";

export const appWrapper = defineKind({
  group: "workload.codeflare.dev",
  kind: "AppWrapper",
  plural: "appwrappers",
  parts: ["jobs"],
  controls: appWrapperControls,
  wraps: true,
  keep: {
    // Its components are left out: they are whole manifests.
    spec: { suspend: "boolean", managedBy: "string" },
    status: { phase: "string", conditions: CONDITIONS },
  },

  read({ metadata, spec = {}, status: { phase = "", conditions } = {} }) {
    const result = phase === "Succeeded" ? "succeeded" : phase === "Failed" ? "failed" : undefined;
    const isHeld = !result && (spec.suspend || phase === "Suspending");
    const released = condition(conditions, "QuotaReserved", "False");
    const unhealthy = condition(conditions, "Unhealthy");
    const hasDeployed = conditions?.some(({ type }) => type === "ResourcesDeployed");
    // It gives its quota back as it succeeds. When it fails, it first starts to delete what it made.
    const failedAtMs = earliest([
      sinceOf(conditions?.find(({ type }) => type === "DeletingResources")),
      sinceOf(released),
    ]);
    const atMs = result === "succeeded" ? sinceOf(released) : failedAtMs;
    return {
      fresh: !hasDeployed,
      hold: isHeld
        ? { state: "suspended", sinceMs: hasDeployed ? sinceOf(released) : instant(metadata.creationTimestamp) }
        : undefined,
      releasedAtMs: sinceOf(condition(conditions, "QuotaReserved")),
      outcome: result && { result, reason: (result === "failed" && unhealthy?.reason) || phase, atMs },
      reported: phase === "Resetting" ? [{ state: "backoff", reason: phase }] : undefined,
      runsElsewhere: managerOf(spec.managedBy, "workload.codeflare.dev/"),
    };
  },
});

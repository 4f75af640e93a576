import type { Demand } from "../../context/demand.ts";
import { shortagesIn } from "../../context/demand.ts";
import type { Rejection } from "../../context/messages/scheduler.ts";
import type { Period } from "../../model/ledger.ts";
import type { Room, Survey } from "../../model/neighbours.ts";
import { formatAmount, isAccelerator } from "../../model/quantity.ts";
import { listed } from "../../model/words.ts";
import { holdersIn } from "./holders.ts";
import { isCurrent, nodesNamed, type Scene, tenseOf, type Why } from "./why.ts";

/** What is known of the nodes for one short resource, or for none, during a part of a wait. */
export interface Finding {
  demand: Demand;
  survey?: Survey | undefined;
  room?: Room | undefined;
}

const needOf = ({ pod, resource = "" }: Demand): string => formatAmount(resource, pod?.requests?.[resource] ?? 0);

const isShort = ({ room }: Finding) => room?.free === "too-little" || room?.free === "scattered";

function fragmented(scene: Scene, period: Period, { demand, survey, room }: Finding): Why {
  const { resource = "" } = demand;
  const { total = 0, roomiest = [] } = room?.scattered ?? {};
  const isFresh = isCurrent(scene, period) && (room?.outdatedAtMs ?? Infinity) >= period.toMs;
  const t = tenseOf(scene, isFresh ? period : { ...period, toMs: 0 });
  const isGpu = isAccelerator(resource) && resource.endsWith("/gpu");
  const what = isGpu
    ? `${total} GPUs ${t("are", "were")}`
    : `${formatAmount(resource, total)} of ${resource} ${t("is", "was")}`;
  const where = roomiest.map(({ node, free }) => `${formatAmount(resource, free)} on ${node}`);
  const isAll = roomiest.reduce((sum, { free }) => sum + free, 0) === total;
  return {
    code: "fragmented",
    side: "cluster",
    summary: `${what} free, but no node ${t("has", "had")} the ${needOf(demand)} that it ${t("needs", "needed")}: ${isAll ? "" : "at best "}${listed(where)}.`,
    by: [...holdersIn(scene, survey, period), ...nodesNamed(roomiest.map(({ node }) => node))],
    detail: { resource, amount: formatAmount(resource, roomiest[0]?.free ?? 0) },
  };
}

/** The nodes that the pod could use were short of something. */
export function shortOfRoom(scene: Scene, period: Period, rejection: Rejection, findings: Finding[]): Why {
  // Where several resources are short somewhere, only the nodes can tell which is short where it matters.
  const telling = findings.find(isShort) ?? (findings.length === 1 ? findings[0] : undefined);
  if (telling?.room?.free === "scattered") return fragmented(scene, period, telling);

  const t = tenseOf(scene, period);
  const resource = telling?.demand.resource;
  const resources = resource ? [resource] : shortagesIn(rejection);
  const lack = resources.map((name) => (name === "pods" ? "room for more pods" : name)).join(" or ") || "room";
  const asked = telling && resource ? ` (each pod asks for ${needOf(telling.demand)})` : "";
  const own = telling?.survey?.holdsItself ? `, and its own pods ${t("hold", "held")} some` : "";
  return {
    code: "no-room",
    side: "cluster",
    summary: `The nodes that it ${t("can", "could")} use ${t("are", "were")} short of ${lack}${asked}${own}.`,
    by: holdersIn(scene, telling?.survey, period),
    detail: { resource: resources[0] },
  };
}

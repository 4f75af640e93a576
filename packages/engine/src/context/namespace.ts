import { requestsIn } from "../model/annotations.ts";
import { defineContext } from "./adapter.ts";

/** Its labels say whose its workloads are, and its annotations set their limits. */
export const namespace = defineContext({
  group: "",
  kind: "Namespace",
  plural: "namespaces",
  clusterScoped: true,
  keep: {},
  read: ({ metadata }) => ({ labels: metadata.labels, annotations: requestsIn(metadata.annotations) }),
});

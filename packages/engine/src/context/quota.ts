import { defineContext } from "./adapter.ts";

/** A refusal quotes the figures. Only the object tells whether every pod of the namespace counts against them. */
export const resourceQuota = defineContext({
  group: "",
  kind: "ResourceQuota",
  plural: "resourcequotas",
  keep: {
    spec: {
      hard: { "*": "scalar" },
      scopes: ["string"],
      scopeSelector: { matchExpressions: [{ scopeName: "string" }] },
    },
  },
  read: ({ spec = {} }) => ({ isScoped: Boolean(spec.scopes?.length || spec.scopeSelector?.matchExpressions?.length) }),
});

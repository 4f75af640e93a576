import type { Amounts } from "../model/neighbours.ts";
import { defineContext } from "./adapter.ts";

export const volumeClaim = defineContext({
  group: "",
  kind: "PersistentVolumeClaim",
  plural: "persistentvolumeclaims",
  keep: { spec: { storageClassName: "string" }, status: { phase: "string" } },
  read: ({ spec, status }) => ({ storageClass: spec?.storageClassName, isBound: status?.phase === "Bound" }),
});

/** A device class among the resources that can be held. No resource of a node has a colon in its name. */
export const deviceResource = (deviceClass: string): string => `device:${deviceClass}`;

const REQUEST = { deviceClassName: "string", count: "number", adminAccess: "boolean" } as const;

export const deviceClaim = defineContext({
  group: "resource.k8s.io",
  kind: "ResourceClaim",
  plural: "resourceclaims",
  crossesNamespaces: true,
  keep: {
    spec: {
      devices: {
        // v1beta1 has the fields of `exactly` on the request itself.
        requests: [{ name: "string", ...REQUEST, exactly: REQUEST, firstAvailable: [{ name: "string", ...REQUEST }] }],
      },
    },
    status: {
      allocation: {
        devices: { results: [{ request: "string", driver: "string", adminAccess: "boolean", shareID: "string" }] },
      },
      reservedFor: [{ resource: "string", name: "string", uid: "string" }],
    },
  },

  read({ spec, status }) {
    const classes = new Map<string | undefined, string | undefined>();
    const asked: Amounts = {};
    for (const request of spec?.devices?.requests ?? []) {
      const { deviceClassName, count = 1, adminAccess } = request.exactly ?? request.firstAvailable?.[0] ?? request;
      if (deviceClassName && !adminAccess) asked[deviceClassName] = count + (asked[deviceClassName] ?? 0);
      classes.set(request.name, deviceClassName);
      for (const option of request.firstAvailable ?? [])
        classes.set(`${request.name}/${option.name}`, option.deviceClassName);
    }
    const results = status?.allocation?.devices?.results;
    const allocated: Amounts = {};
    for (const { request, adminAccess, shareID } of results ?? []) {
      const deviceClass = classes.get(request);
      // A monitor's access takes the device from nobody, and a share is only part of one.
      if (deviceClass && !adminAccess && !shareID) allocated[deviceClass] = 1 + (allocated[deviceClass] ?? 0);
    }
    const [user] = status?.reservedFor ?? [];
    return {
      asked,
      allocated: results && allocated,
      driver: results?.[0]?.driver,
      user: user?.name && user.uid ? { kind: "Pod", name: user.name, uid: user.uid } : undefined,
    };
  },

  holds: ({ allocated, driver, user }) =>
    allocated && {
      amounts: Object.fromEntries(Object.entries(allocated).map(([name, count]) => [deviceResource(name), count])),
      driver,
      workload: user,
    },
});

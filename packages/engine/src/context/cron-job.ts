import { defineContext } from "./adapter.ts";

/** When a CronJob is due, which tells how many runs a slow Job cost it. */
export const cronSchedule = defineContext({
  group: "batch",
  kind: "CronJob",
  plural: "cronjobs",
  keep: {
    spec: {
      schedule: "string",
      timeZone: "string",
      concurrencyPolicy: "string",
      startingDeadlineSeconds: "number",
      suspend: "boolean",
    },
  },
  read: ({ metadata, spec = {} }) => ({
    labels: metadata.labels,
    schedule: spec.schedule,
    timeZone: spec.timeZone,
    skipsWhileActive: spec.concurrencyPolicy === "Forbid" && !spec.suspend,
    startingDeadlineSeconds: spec.startingDeadlineSeconds,
  }),
});

import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    projects: [
      {
        test: {
          name: "unit",
          include: ["packages/**/*.test.ts", "test/unit/**/*.test.ts"],
          testTimeout: 60_000,
          maxWorkers: "100%",
          sequence: { groupOrder: 1 },
        },
      },
      {
        test: {
          name: "system",
          include: ["test/system/**/*.test.ts"],
          testTimeout: 240_000,
          hookTimeout: 600_000,
          // They mostly wait, for deadlines and for servers.
          maxWorkers: 3,
          sequence: { groupOrder: 2 },
        },
      },
      { test: { name: "simulation", include: ["test/simulation/*.test.ts"], testTimeout: 0 } },
      { test: { name: "install", include: ["test/install/**/*.test.ts"], testTimeout: 400_000, hookTimeout: 400_000 } },
    ],
  },
});

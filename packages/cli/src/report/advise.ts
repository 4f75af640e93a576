import { UserError } from "@jobclock/engine";
import { adviceOf, describeAdvice } from "@jobclock/projections/advice";
import type { FleetOptions } from "../options/fleet.ts";
import { print, printable, printableJson } from "../terminal.ts";
import { withFleet } from "./fleet.ts";

export const advise = (files: string[], options: FleetOptions & { label?: string; failOn?: string }): Promise<void> =>
  withFleet(files, options, async (fleet) => {
    const advice = adviceOf(fleet, { ...options, sinceMs: options.since, untilMs: options.until });
    // A misspelt name must not pass for a series that is safe.
    if (!advice.series.length && options.workload) throw new UserError(`no workload "${options.workload}" was found`);
    if (options.failOn && advice.total.atRisk) process.exitCode = 1;
    const paragraphs = () => describeAdvice(advice).map((lines) => lines.map(printable).join("\n  "));
    await print([options.json ? printableJson(advice, 2) : paragraphs().join("\n\n"), "\n"]);
  });

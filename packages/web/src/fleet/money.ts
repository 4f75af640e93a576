import { sumOf } from "@jobclock/engine";
import type { Figures } from "@jobclock/projections/aggregate";
import { currencyOf, formatMoney, moneyOf, type Price, priceOf } from "@jobclock/projections/report";

/** Undefined unless all of these hours have a price, since a part would read as the whole. */
export function costOf(figures: Figures, uses: ("lost" | "idle")[], prices: Price[] = []): string | undefined {
  const devices = figures.devices.filter(({ gpuMs }) => uses.some((use) => gpuMs[use]));
  if (!devices.length || !devices.every((device) => priceOf(device, prices))) return undefined;
  const money = moneyOf(figures, prices);
  return formatMoney(
    sumOf(uses, (use) => money[use]),
    currencyOf(prices),
  );
}

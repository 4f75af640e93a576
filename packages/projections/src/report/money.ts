import { UserError } from "@jobclock/engine";
import { type DeviceFigures, type Figures, heldMsOf } from "../aggregate/index.ts";
import { PRICES_MAX } from "./limits.ts";

export const HOUR_MS = 3_600_000;

/** What an hour of one accelerator costs. */
export interface Price {
  /** A resource name, a GPU model, or a word of one such as `H100`. */
  device: string;
  perHour: number;
  /** A sign such as `€`, if one was given. */
  currency?: string;
}

/** `lost` is the part of `used` whose work was lost. `held` is all of it. */
export interface Money extends Record<"held" | "used" | "lost" | "idle" | "unknown", number> {
  /** Accelerators times milliseconds that no price covers, and that the sums leave out. */
  unpricedGpuMs: number;
}

/** Reads `nvidia.com/gpu=2.50,H100=€4`. */
export function parsePrices(texts: string[]): Price[] {
  const prices: Price[] = [];
  const parts = texts.join().split(",");
  if (parts.length > PRICES_MAX) throw new UserError(`a report takes at most ${PRICES_MAX} prices`);
  for (const part of parts) {
    const [, device, currency, amount] = /^([^=]+)=(\p{Sc})?(\d{1,9}(?:\.\d+)?|\.\d+)$/u.exec(part.trim()) ?? [];
    if (!device)
      throw new UserError(
        `"${part}" is no price: write one for an hour of one device, such as nvidia.com/gpu=2.50 or H100=4`,
      );
    if (prices.some((other) => other.device.toLowerCase() === device.toLowerCase())) {
      throw new UserError(`${device} has two prices`);
    }
    prices.push({ device, perHour: Number(amount), currency });
  }
  if (new Set(prices.flatMap(({ currency }) => currency ?? [])).size > 1) {
    throw new UserError("all prices must be in one currency");
  }
  return prices;
}

export const currencyOf = (prices: Price[]): string => prices.find(({ currency }) => currency)?.currency ?? "$";

const asWords = (text: string): string => `-${text.toLowerCase().replace(/[\s_]+/g, "-")}-`;

/** The longest name that the model has among its words, or else the resource's. `A10` does not price an `A100`. */
export function priceOf({ resource, model }: DeviceFigures, prices: Price[]): Price | undefined {
  const ofModel = model === resource ? [] : prices.filter(({ device }) => asWords(model).includes(asWords(device)));
  return (
    ofModel.sort((a, b) => b.device.length - a.device.length)[0] ?? prices.find(({ device }) => device === resource)
  );
}

export function moneyOf({ devices }: Figures, prices: Price[]): Money {
  const money = { held: 0, used: 0, lost: 0, idle: 0, unknown: 0, unpricedGpuMs: 0 };
  for (const device of devices) {
    const { gpuMs } = device;
    const price = priceOf(device, prices);
    if (!price) money.unpricedGpuMs += heldMsOf(gpuMs);
    const perMs = (price?.perHour ?? 0) / HOUR_MS;
    money.held += heldMsOf(gpuMs) * perMs;
    money.used += gpuMs.running * perMs;
    for (const use of ["lost", "idle", "unknown"] as const) money[use] += gpuMs[use] * perMs;
  }
  return money;
}

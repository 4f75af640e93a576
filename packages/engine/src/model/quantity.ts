import type { Amounts } from "./neighbours.ts";

const BINARY = ["Ki", "Mi", "Gi", "Ti", "Pi", "Ei"];
const DECIMAL: Record<string, number> = {
  n: 1e-9,
  u: 1e-6,
  m: 1e-3,
  k: 1e3,
  M: 1e6,
  G: 1e9,
  T: 1e12,
  P: 1e15,
  E: 1e18,
};

/** Reads a Kubernetes quantity, such as `500m`, `8` or `16Gi`. NaN if it is none. */
function parseQuantity(quantity: string | number | undefined): number {
  const plain = Number(quantity);
  if (!Number.isNaN(plain) || typeof quantity !== "string") return plain;
  const [, digits, suffix = ""] = /^([\d.]{1,24})([a-zA-Z]{1,2})$/.exec(quantity) ?? [];
  const power = BINARY.indexOf(suffix) + 1;
  return Number(digits) * (power ? 1024 ** power : (DECIMAL[suffix] ?? Number.NaN));
}

/** As the scheduler counts: CPU in thousandths, so that sums are exact. */
export function amountOf(resource: string, quantity: string | number | undefined): number {
  const amount = Math.round(parseQuantity(quantity) * (resource === "cpu" ? 1000 : 1));
  return Number.isFinite(amount) && amount > 0 ? amount : 0;
}

export const amountsOf = (quantities: Record<string, string | number>): Amounts =>
  Object.fromEntries(
    Object.entries(quantities).map(([resource, quantity]) => [resource, amountOf(resource, quantity)]),
  );

export function formatBytes(bytes: number): string {
  const power = Math.min(BINARY.length, Math.floor(Math.log2(Math.max(1, bytes)) / 10));
  return `${Number((bytes / 1024 ** power).toFixed(1))}${BINARY[power - 1] ?? ""}`;
}

/** As a manifest would write it. */
export function formatAmount(resource: string, amount: number): string {
  if (resource === "cpu") return amount % 1000 ? `${amount}m` : String(amount / 1000);
  return /^(memory|ephemeral-storage|hugepages-.*)$/.test(resource) ? formatBytes(amount) : String(amount);
}

/** A device plugin's resource, or another that is not built in. */
export const isExtended = (resource: string): boolean => resource.includes("/");

// HAMi and others sell a device's memory and cores under names that begin like the device's own.
const ACCELERATOR =
  /^(nvidia\.com\/(gpu(?![-.]?(mem|core))|mig-).*|amd\.com\/gpu|google\.com\/tpu|aws\.amazon\.com\/neuron.*|habana\.ai\/gaudi|gpu\.intel\.com\/(i915|xe))$/;

export const isAccelerator = (resource: string): boolean => ACCELERATOR.test(resource);

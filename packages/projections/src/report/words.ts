import { HOUR_MS } from "./money.ts";

/** Commas between thousands. `Intl` would cost the command a tenth of its time to load. */
const grouped = (digits: string): string => digits.replace(/\B(?=(\d{3})+$)/g, ",");

/** Whole from ten up, and else to two decimals. What is above zero never reads as zero. */
export function formatAmount(amount: number): string {
  if (amount >= 10) return grouped(amount.toFixed(0));
  return amount > 0 && amount < 0.005 ? "<0.01" : amount.toFixed(2);
}

export const formatHours = (ms: number): string => formatAmount(ms / HOUR_MS);

export const formatMoney = (amount: number, currency: string): string =>
  formatAmount(amount).replace(/\d/, (digit) => currency + digit);

/** Neither 0% nor 100% is said of what is only close to it. */
export function formatPercent(share: number): string {
  const percent = Math.round(share * 100);
  if (percent === 0 && share > 0) return "<1%";
  return percent === 100 && share < 1 ? ">99%" : `${grouped(String(percent))}%`;
}

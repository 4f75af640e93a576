const STEPS: Record<string, number> = { ArrowLeft: -1, ArrowRight: 1 };

/** The arrow keys walk along a track, so that a row of a thousand is one stop for the Tab key. Gives the next one. */
export function walk(event: KeyboardEvent): HTMLElement | undefined {
  const step = STEPS[event.key];
  if (!step || event.altKey || event.metaKey) return undefined;
  const from = event.currentTarget as HTMLElement;
  const row = [...(from.closest(".track")?.querySelectorAll<HTMLElement>("button, a") ?? [])];
  const next = row[row.indexOf(from) + step];
  next?.focus();
  event.preventDefault();
  return next;
}

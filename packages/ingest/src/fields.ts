export type Fields = Record<string, unknown>;

export const isFields = (value: unknown): value is Fields =>
  typeof value === "object" && value !== null && !Array.isArray(value);

const NONE: Fields = Object.freeze({});

/** Lets a reader walk into a value of unknown shape. */
export const fieldsOf = (value: unknown): Fields => (isFields(value) ? value : NONE);

export const textOf = (value: unknown): string | undefined => (typeof value === "string" ? value : undefined);

export const itemsOf = (value: unknown): unknown[] => (Array.isArray(value) ? value : []);

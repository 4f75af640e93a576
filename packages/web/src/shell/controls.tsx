import type { ComponentChildren } from "preact";
import { SEARCH_LENGTH_MAX } from "../limits.ts";
import { formatCount } from "./numbers.ts";

interface ChoiceProps<Value> {
  label: string;
  value: Value;
  options: [value: Value, text: ComponentChildren][];
  onChange(value: Value): void;
}

/** A few options side by side, of which one is on. */
export function Choice<Value extends string>({ label, value, options, onChange }: ChoiceProps<Value>) {
  return (
    <fieldset class="choice" aria-label={label}>
      {options.map(([option, text]) => (
        <button key={option} type="button" aria-pressed={option === value} onClick={() => onChange(option)}>
          {text}
        </button>
      ))}
    </fieldset>
  );
}

interface SearchProps {
  label: string;
  value: string;
  onChange(text: string): void;
}

export const Search = ({ label, value, onChange }: SearchProps) => (
  <input
    type="search"
    aria-label={label}
    placeholder={label}
    value={value}
    maxLength={SEARCH_LENGTH_MAX}
    spellcheck={false}
    onInput={(event) => onChange(event.currentTarget.value)}
  />
);

export interface Page<Item> {
  items: Item[];
  /** From 1. */
  number: number;
  first: number;
  total: number;
}

/** The wanted page, or the nearest one that exists. */
export function pageOf<Item>(all: Item[], wanted: number, size: number): Page<Item> {
  const number = Math.max(1, Math.min(Math.floor(wanted) || 1, Math.ceil(all.length / size)));
  const first = (number - 1) * size;
  return { items: all.slice(first, first + size), number, first, total: all.length };
}

export function Pager({ page, onPage }: { page: Page<unknown>; onPage(number: number): void }) {
  const { items, number, first, total } = page;
  const end = first + items.length;
  return (
    <span class="pager">
      <span class="muted" role="status">
        {total ? `${formatCount(first + 1)}–${formatCount(end)} of ${formatCount(total)}` : "No match"}
      </span>
      <button type="button" aria-label="Previous page" disabled={first === 0} onClick={() => onPage(number - 1)}>
        ‹
      </button>
      <button type="button" aria-label="Next page" disabled={end === total} onClick={() => onPage(number + 1)}>
        ›
      </button>
    </span>
  );
}

interface CardProps {
  title: string;
  class?: string;
  aside?: ComponentChildren;
  children: ComponentChildren;
}

export const Card = ({ title, class: kind = "", aside, children }: CardProps) => (
  <section class={`card ${kind}`} aria-label={title}>
    <header>
      <h2 tabIndex={-1}>{title}</h2>
      {aside}
    </header>
    {children}
  </section>
);

interface FieldProps {
  label: string;
  value: string | undefined;
  placeholder?: string;
  isInvalid?: boolean;
  onChange(text: string): void;
}

export const Field = ({ label, value = "", isInvalid, placeholder, onChange }: FieldProps) => (
  <label class="field">
    {label}
    <input
      placeholder={placeholder}
      value={value}
      aria-invalid={isInvalid}
      spellcheck={false}
      onInput={(event) => onChange(event.currentTarget.value)}
    />
  </label>
);

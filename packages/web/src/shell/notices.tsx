import type { ComponentChildren } from "preact";
import { type Asked, useLink } from "../source/use-answer.ts";
import { useArrival } from "./use-route.ts";

/** The mark is a clock whose hands have become a pause sign. */
export const Logo = () => (
  <svg class="logo" viewBox="0 0 24 24" aria-hidden="true">
    <path class="used" d="M12 2.5a9.5 9.5 0 1 1-9.5 9.5" />
    <path class="waited" d="M3.4 8A9.5 9.5 0 0 1 8 3.4" />
    <path d="M9.7 9v6M14.3 9v6" />
  </svg>
);

/** A view with nothing but a few words. */
export function Notice({ title, role, children }: { title: string; role?: "alert"; children: ComponentChildren }) {
  useArrival(title);
  return (
    <section class="notice" role={role}>
      <Logo />
      <h1 tabIndex={-1}>{title}</h1>
      {children}
    </section>
  );
}

export const Loading = ({ what }: { what: string }) => (
  <section class="notice loading" role="status">
    <Logo />
    <p>Loading {what}…</p>
  </section>
);

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));

export const Failure = ({ error, children }: { error: unknown; children?: ComponentChildren }) => (
  <Notice title="This cannot be shown" role="alert">
    <p>{messageOf(error)}</p>
    {children}
  </Notice>
);

interface AnsweredProps<Answer> {
  asked: Asked<Answer>;
  what: string;
  children(answer: Answer): ComponentChildren;
}

/** Draws an answer, faintly while it is that of an earlier question, and says so if it could not be had. */
export function Answered<Answer>({ asked: { answer, error, isPending }, what, children }: AnsweredProps<Answer>) {
  const link = useLink();
  // The notice at the top already speaks for whatever is on screen.
  const isNews = error !== undefined && (answer === undefined || !link.error);
  return (
    <div class="answered" aria-busy={isPending}>
      {isNews && (
        <p class="consequence bad" role="alert">
          Cannot {answer === undefined ? "load" : "refresh"} {what}. {messageOf(error)}
        </p>
      )}
      {answer === undefined ? !isNews && <Loading what={what} /> : children(answer)}
    </div>
  );
}

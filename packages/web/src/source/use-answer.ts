import { createContext } from "preact";
import { useContext, useEffect, useRef, useState } from "preact/hooks";
import { byCost, keepAsking, once, type Pace, type Result } from "./keep-asking.ts";
import type { Outline, Source } from "./source.ts";

export interface Link {
  source: Source;
  outline: Outline;
  /** Why the service's latest status did not come. `outline` is then the last that did. */
  error?: unknown;
}

export const LinkContext = createContext<Link | undefined>(undefined);

export const useLink = () => useContext(LinkContext) as Link;

export interface Asked<Answer> {
  /** The latest. It outlasts a failure to refresh it, but never stands in for a question that has failed. */
  answer?: Answer;
  error?: unknown;
  /** `answer` is still that of an earlier question. */
  isPending: boolean;
}

/** Asks anew when `question` changes, and at once when `nudge` does. */
export function useAsking<Answer>(
  ask: (signal: AbortSignal) => Promise<Answer>,
  pace: Pace,
  question: string,
  nudge?: boolean,
): Asked<Answer> {
  const [last, setLast] = useState<{ question?: string; answer?: Answer; error?: unknown }>({});
  const latestAsk = useRef(ask);
  latestAsk.current = ask;
  useEffect(() => {
    const asking = new AbortController();
    const show = (result: Result<Answer>) =>
      setLast((before) => ({ question, answer: before.question === question ? before.answer : undefined, ...result }));
    keepAsking(() => latestAsk.current(asking.signal), show, pace, asking.signal);
    return () => asking.abort();
  }, [question, nudge]);
  return { answer: last.answer, error: last.error, isPending: last.question !== question };
}

/** The source's answer, kept fresh. `about` holds all that the question depends on, but for the time. */
export function useAnswer<Answer>(
  ask: (source: Source, signal: AbortSignal) => Promise<Answer>,
  about: unknown[],
): Asked<Answer> {
  const { source, outline, error } = useLink();
  const question = JSON.stringify([about, outline.namespaces]);
  return useAsking((signal) => ask(source, signal), source.isService ? byCost : once, question, Boolean(error));
}
